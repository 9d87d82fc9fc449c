#include "io/read/pipes.h"

#include <sys/stat.h>

#include <map>
#include <mutex>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {

bool ComesOnlyOnce(const std::string& path) {
  struct stat status = {};
  return path == "-" ||
         (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

std::shared_ptr<const Document> RereadableDocumentAt(const std::string& path) {
  if (!ComesOnlyOnce(path)) return std::make_shared<const Document>(DocumentAt(path));
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const Document>> copies;
  const std::lock_guard lock(mutex);
  std::weak_ptr<const Document>& known = copies[path];
  if (std::shared_ptr<const Document> copy = known.lock()) return copy;
  Document document = DocumentAt(path);
  document.bytes = Seekable(std::move(document.bytes));
  auto copy = std::make_shared<const Document>(std::move(document));
  known = copy;
  return copy;
}

std::shared_ptr<const Document> HoldPipe(const std::string& path) {
  try {
    return ComesOnlyOnce(path) ? RereadableDocumentAt(path) : nullptr;
  } catch (const BadInput& damage) {
    throw FileError(Cat(path, ": ", damage.what()));
  }
}

}  // namespace bitmaze

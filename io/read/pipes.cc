#include "io/read/pipes.h"

#include <sys/stat.h>

#include <map>
#include <mutex>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

std::mutex copies_mutex;
std::map<std::string, std::weak_ptr<const Document>> copies_of_pipes;

}  // namespace

std::shared_ptr<const Document> HeldCopyOf(const std::string& path) {
  const std::lock_guard lock(copies_mutex);
  const auto found = copies_of_pipes.find(path);
  return found == copies_of_pipes.end() ? nullptr : found->second.lock();
}

bool ComesOnlyOnce(const std::string& path) {
  struct stat status = {};
  return path == "-" ||
         (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

std::shared_ptr<const Document> RereadableDocumentAt(const std::string& path) {
  if (!ComesOnlyOnce(path)) return std::make_shared<const Document>(DocumentAt(path));
  if (std::shared_ptr<const Document> copy = HeldCopyOf(path)) return copy;
  Document document = DocumentAt(path);
  document.bytes = Seekable(std::move(document.bytes));
  auto copy = std::make_shared<const Document>(std::move(document));
  const std::lock_guard lock(copies_mutex);
  copies_of_pipes[path] = copy;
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

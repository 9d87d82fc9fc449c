#include "io/read/format.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/alphabet.h"
#include "io/read/bytes/decompress.h"
#include "io/read/bytes/encoding.h"
#include "io/read/corrupt_streams.h"

namespace bitmaze {

#define BITMAZE_ENTRY(name) Format name();
#include "formats.inc"
#undef BITMAZE_ENTRY

namespace {

// Files that people keep mazes in, and that are not read. A workbook would pass for a zip of many.
void RefuseOtherFiles(std::string_view head) {
  constexpr size_t kZipNameOffset = 30;
  const std::string_view member =
      head.starts_with("PK\3\4") ? head.substr(std::min(head.size(), kZipNameOffset)) : "";
  const auto is_first_member = [member](std::string_view name) { return member.starts_with(name); };
  constexpr std::array kOfficeMembers = {"[Content_Types].xml", "_rels/", "docProps/", "xl/",
                                         "mimetypeapplication/vnd.oasis.opendocument"};
  if (std::ranges::any_of(kOfficeMembers, is_first_member) ||
      head.starts_with("\xd0\xcf\x11\xe0")) {
    throw BadInput("this is a workbook or another office document; save the sheet as CSV");
  }
}

const Format& ChooseFormat(std::string_view head, std::string_view name, const Settings& settings) {
  RefuseOtherFiles(head);
  const std::string text = HeadAsUtf8(head);
  const bool is_named = !settings.format.empty();
  for (const Format& format : Formats()) {
    if (format.recognises == nullptr || (is_named && !format.is_archive)) continue;
    if (format.recognises(format.is_text ? text : head, name, settings)) return format;
  }
  if (is_named) return FormatNamed(settings.format);
  throw BadInput(
      "this is not text, nor in any known format; --format names one, and UTF-16 needs a "
      "byte-order mark");
}

}  // namespace

std::span<const Format> Formats() {
  static const std::vector<Format> formats = [] {
    std::vector<Format> all;
#define BITMAZE_ENTRY(name) all.push_back(name());
#include "formats.inc"
#undef BITMAZE_ENTRY
    std::ranges::stable_sort(all, {}, &Format::rank);
    return all;
  }();
  return formats;
}

const Format& FormatNamed(std::string_view name) {
  std::string names;
  for (const Format& format : Formats()) {
    if (format.name == name) return format;
    names += Cat(names.empty() ? "" : ", ", format.name);
  }
  throw UsageError(Cat("there is no format '", name, "'; the formats are ", names));
}

std::vector<std::string> CompanionsOf(std::string_view name, const std::function<Document()>& open,
                                      const Settings& settings) {
  for (const Format& format : Formats()) {
    if (format.companions == nullptr) continue;
    std::vector<std::string> paths = format.companions(name, open, settings);
    if (!paths.empty()) return paths;
  }
  return {};
}

Opened OpenDocument(Document document, const Settings& settings) {
  constexpr int kMostLayers = 4;
  CorruptStreams* const corrupt = settings.corrupt_streams;
  if (corrupt != nullptr) corrupt->RefuseIfWithdrawn(document.name);
  std::string head = document.bytes->ReadHead(kHeadBytes);
  for (int layers = 0; IsCompressed(head); ++layers) {
    if (layers == kMostLayers)
      throw LimitReached(Cat("compressed more than ", kMostLayers, " times over"));
    document.bytes = WindowOn(Decompress(head, StreamOf(std::move(document.bytes))));
    head = document.bytes->ReadHead(kHeadBytes);
  }
  if (head.empty()) throw BadInput("the file is empty");
  const Format& format = ChooseFormat(head, document.name, settings);
  if (corrupt != nullptr) document.bytes = corrupt->Watch(document.name, std::move(document.bytes));
  if (format.is_text) document.bytes = AsUtf8(std::move(document.bytes), head);

  Opened opened;
  try {
    opened = format.open(document, settings);
  } catch (const BadInput&) {
    if (corrupt != nullptr) corrupt->Forget(document.name);
    throw;
  }
  if (opened.members) return opened;
  if (corrupt != nullptr) opened.bytes = corrupt->Watch(document.name, std::move(opened.bytes));
  if (!opened.bytes) opened.bytes = std::move(document.bytes);
  if (!opened.origin) opened.origin = Origin{document.name, document.name, format.name};
  if (opened.convention.empty() && format.is_text) opened.convention = DescribeSymbols(settings);
  opened.has_lines = format.is_text;
  return opened;
}

}  // namespace bitmaze

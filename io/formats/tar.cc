// A tar of files in any format, other archives included.
#include "io/formats/archives/archive_members.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

bool IsTar(std::string_view head, std::string_view name, const Settings& /*settings*/) {
  constexpr size_t kMagicOffset = 257;
  if (head.size() < kMagicOffset + 8) return false;
  // The oldest form has no magic number.
  if (name.ends_with(".tar") && head.substr(0, 100).find('\0') != std::string_view::npos)
    return true;
  // With its zero byte, which no text has.
  const std::string_view magic = head.substr(kMagicOffset, 8);
  return magic.starts_with("ustar") && (magic[5] == 0 || magic[7] == 0);
}

Opened OpenTar(const Document& document, const Settings& /*settings*/) {
  return {.members = MembersOfTar(document)};
}

}  // namespace

Format TarFormat() {
  return {.name = "tar",
          .summary = "a tar archive of files in any format",
          .rank = Format::Rank::kDataset,
          .is_archive = true,
          .recognises = IsTar,
          .open = OpenTar};
}

}  // namespace bitmaze

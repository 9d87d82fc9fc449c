// A tar of files in any format, other archives included.
#include <algorithm>
#include <charconv>
#include <numeric>

#include "io/formats/archives/archive_members.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

// The sum of a header's bytes, with spaces for those of the field that holds it in octal.
bool HasTarChecksum(std::string_view header) {
  const std::string_view field = header.substr(148, 8);
  const auto sum = [](std::string_view bytes) {
    return std::accumulate(bytes.begin(), bytes.end(), size_t{0},
                           [](size_t total, char c) { return total + static_cast<uint8_t>(c); });
  };
  size_t stated = 0;
  const size_t digits = std::min(field.find_first_not_of(' '), field.size());
  std::from_chars(field.data() + digits, field.data() + field.size(), stated, 8);
  return stated == sum(header) - sum(field) + field.size() * ' ';
}

bool IsTar(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  constexpr size_t kMagicOffset = 257;
  constexpr size_t kHeaderBytes = 512;
  if (head.size() < kMagicOffset + 8) return false;
  // With its zero byte, which no text has.
  const std::string_view magic = head.substr(kMagicOffset, 8);
  if (magic.starts_with("ustar") && (magic[5] == 0 || magic[7] == 0)) return true;
  // The oldest form has zeros there.
  return magic[0] == 0 && HasTarChecksum(head.substr(0, kHeaderBytes));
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

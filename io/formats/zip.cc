// A zip of files in any format, other archives included.
#include "engine/errors.h"
#include "io/formats/archives/archive_members.h"
#include "io/formats/archives/one_member.h"
#include "io/formats/archives/zip_records.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

constexpr std::string_view kEmptyZipMagic = "PK\5\6";

bool IsZip(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  return FirstNameInZip(head) || head.starts_with(kEmptyZipMagic);
}

Opened OpenZip(const Document& document, const Settings& /*settings*/) {
  const std::string head = document.bytes->ReadString(0, 4);
  if (head == kEmptyZipMagic)
    return {.members = std::make_unique<AtMostOneMember>(std::nullopt, 0)};
  if (!FirstNameInZip(head)) throw BadInput("this is not a zip archive");
  return {.members = MembersOfZip(document.name, Archive::Zip(document.bytes))};
}

}  // namespace

Format ZipFormat() {
  return {.name = "zip",
          .summary = "a zip archive of files in any format",
          .rank = Format::Rank::kMagicNumber,
          .is_archive = true,
          .recognises = IsZip,
          .open = OpenZip};
}

}  // namespace bitmaze

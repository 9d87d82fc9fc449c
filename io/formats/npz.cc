// A zip of NumPy arrays. Each is read by itself, unless together they are a known dataset.
#include <memory>
#include <utility>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/archives/archive_members.h"
#include "io/formats/archives/one_member.h"
#include "io/formats/archives/zip_records.h"
#include "io/formats/numpy/neural_astar.h"
#include "io/formats/numpy/npy_header.h"
#include "io/read/format.h"

namespace bitmaze {

Format NpyFormat();

namespace {

bool IsNpz(std::string_view head, std::string_view name, const Settings& /*settings*/) {
  const std::string_view first = FirstNameInZip(head).value_or("");
  return first.ends_with(".npy") && !name.ends_with(".zip");
}

Opened OpenNpz(const Document& document, const Settings& settings) {
  const std::string head = document.bytes->ReadString(0, kNpyMagic.size());
  // `--format npz` also reaches the members.
  if (head == kNpyMagic) return NpyFormat().open(document, settings);
  if (!FirstNameInZip(head)) throw BadInput("this is not a .npz file");

  std::shared_ptr<Archive> archive = Archive::Zip(document.bytes);
  if (!settings.field.empty()) {
    std::optional<Document> member = MemberNamed(document.name, archive, settings.field + ".npy");
    if (!member) throw BadInput(Cat("no array is called '", settings.field, "', as --field asks"));
    return {.members = std::make_unique<AtMostOneMember>(std::move(member), 0)};
  }
  if (auto opened = OpenNeuralAstar(*archive, settings)) return std::move(*opened);
  return {.members = MembersOfZip(document.name, std::move(archive))};
}

}  // namespace

Format NpzFormat() {
  return {.name = "npz",
          .summary = "NumPy arrays in a zip, or a Neural A* dataset",
          .rank = Format::Rank::kDataset,
          .is_archive = true,
          .recognises = IsNpz,
          .open = OpenNpz};
}

}  // namespace bitmaze

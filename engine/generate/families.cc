#include "engine/generate/families.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/limits.h"

namespace bitmaze {
namespace {

constexpr std::array<Family, 10> kFamilies = {{
    {.name = "scatter", .carve = CarveScatter, .density = 0.25, .marks_anywhere = true},
    {.name = "backtracker", .carve = CarveBacktracker, .on_lattice = true},
    {.name = "kruskal", .carve = CarveKruskal, .on_lattice = true},
    {.name = "prim", .carve = CarvePrim, .on_lattice = true},
    // Its random walks take time in the square of the longer side, however thin the grid is.
    {.name = "wilson", .carve = CarveWilson, .on_lattice = true, .longest_side = 65536},
    {.name = "braid", .carve = CarveBraid, .on_lattice = true, .density = 0.0},
    {.name = "rooms", .carve = CarveRooms, .density = 0.0},
    {.name = "spiral", .carve = CarveSpiral},
    {.name = "snake", .carve = CarveSnake},
    {.name = "open", .carve = CarveOpen},
}};

const Family& FamilyNamed(std::string_view name) {
  std::string known;
  for (const Family& family : kFamilies) {
    if (family.name == name) return family;
    known += Cat(known.empty() ? "" : ", ", family.name);
  }
  throw UsageError(Cat("unknown family '", name, "'; the families are ", known));
}

// After an even side, the last cell is still wall. It joins the maze as a dead end.
void OpenLastCorner(const Canvas& canvas) {
  const Cell corner = {canvas.rows - 1, canvas.cols - 1};
  canvas.Open(corner);
  if (corner.row == 0 || corner.col == 0 || canvas.IsOpen({corner.row - 1, corner.col})) return;
  canvas.Open({corner.row, corner.col - 1});
}

}  // namespace

std::span<const std::string_view> MazeFamilies() {
  static constexpr auto kNames = [] {
    std::array<std::string_view, kFamilies.size()> names;
    for (size_t i = 0; i < names.size(); ++i) names[i] = kFamilies[i].name;
    return names;
  }();
  return kNames;
}

std::vector<const Family*> FamiliesOf(const MazeRecipe& recipe) {
  std::vector<const Family*> families;
  for (const absl::string_view name : absl::StrSplit(recipe.family, ',')) {
    families.push_back(&FamilyNamed(FromAbsl(name)));
  }
  const Grid largest = recipe.largest();
  if (recipe.rows < 1 || recipe.cols < 1) throw UsageError("--size must be at least 1x1");
  if (largest.rows > Limits().cells / largest.cols) {
    throw UsageError(Cat("--size: a maze may have at most ", Limits().cells, " cells"));
  }
  bool takes_density = false;
  for (const Family* family : families) {
    takes_density |= family->density.has_value();
    if (std::max(largest.rows, largest.cols) <= family->longest_side) continue;
    throw UsageError(
        Cat("--size: a side of a ", family->name, " maze may be at most ", family->longest_side));
  }
  if (recipe.density && !takes_density) {
    throw UsageError(Cat("--density is for scatter, braid and rooms, not for ", recipe.family));
  }
  if (recipe.density &&
      (std::isnan(*recipe.density) || *recipe.density < 0 || *recipe.density > 1)) {
    throw UsageError("--density must be from 0 to 1");
  }
  if (recipe.levers < 0 || recipe.levers > kMaxLevers) {
    throw UsageError(Cat("--levers must be from 0 to ", kMaxLevers));
  }
  return families;
}

void CarveFamily(const Family& family, const Carving& carving) {
  const Canvas& canvas = carving.canvas;
  std::fill_n(canvas.words, canvas.grid().word_count(), 0);
  const RoomLattice lattice(canvas);
  if (!family.on_lattice || (lattice.rows() > 1 && lattice.cols() > 1)) {
    family.carve(carving);
  } else if (lattice.count() > 1) {  // One line of rooms has one spanning tree.
    canvas.OpenBox(lattice.Pixel({0, 0}), lattice.Pixel({lattice.rows() - 1, lattice.cols() - 1}));
  } else {  // One room cannot hold two ends.
    CarveSnake(carving);
  }
  if (!canvas.framed && !family.marks_anywhere &&
      !canvas.IsOpen({canvas.rows - 1, canvas.cols - 1})) {
    OpenLastCorner(canvas);
  }
}

}  // namespace bitmaze

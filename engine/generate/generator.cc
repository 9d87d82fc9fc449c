#include "engine/generate/generator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

#include "engine/answers/solver.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/generate/carving.h"
#include "engine/limits.h"

namespace bitmaze {
namespace {

struct Family {
  std::string_view name;
  void (*carve)(const Carving&);
  bool on_lattice = false;
  std::optional<double> density;  // The default, where the family takes one.
  bool marks_anywhere = false;    // An end or a lever opens its cell.
  int64_t longest_side = INT64_MAX;
};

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

void CheckRecipe(const MazeRecipe& recipe, const Family& family) {
  if (recipe.rows < 1 || recipe.cols < 1) throw UsageError("--size must be at least 1x1");
  if (recipe.rows > Limits().cells / recipe.cols) {
    throw UsageError(Cat("--size: a maze may have at most ", Limits().cells, " cells"));
  }
  if (std::max(recipe.rows, recipe.cols) > family.longest_side) {
    throw UsageError(
        Cat("--size: a side of a ", family.name, " maze may be at most ", family.longest_side));
  }
  if (recipe.density && !family.density) {
    throw UsageError(Cat("--density is for scatter, braid and rooms, not for ", family.name));
  }
  if (recipe.density &&
      (std::isnan(*recipe.density) || *recipe.density < 0 || *recipe.density > 1)) {
    throw UsageError("--density must be from 0 to 1");
  }
  if (recipe.levers < 0 || recipe.levers > kMaxLevers) {
    throw UsageError(Cat("--levers must be from 0 to ", kMaxLevers));
  }
  const int64_t longest = (recipe.levers + 1) * (recipe.rows * recipe.cols - 1);
  if (recipe.min_length > longest) {
    throw UsageError(Cat("--min-length ", recipe.min_length, " cannot be met: no route in a ",
                         recipe.rows, "x", recipe.cols, " maze has more than ", longest, " moves"));
  }
}

// About a second's work, but counted and not timed, so that every machine gives up alike.
int64_t AttemptsAllowed(const MazeRecipe& recipe) {
  const int64_t planes = std::min<int64_t>(recipe.breaks, recipe.rows + recipe.cols) + 1;
  const int64_t cells = std::min(recipe.rows * recipe.cols, int64_t{1} << 26);
  const int64_t searches = (recipe.levers + 1) * planes * (cells + 256);
  const int64_t orders = recipe.levers * recipe.levers << recipe.levers;
  return std::max<int64_t>(24, (int64_t{1} << 26) / (searches + orders));
}

// An attempt with no route is cheap, since its search ends early, so there may be more of those.
int64_t DrawsAllowed(const MazeRecipe& recipe) {
  const int64_t affordable = (int64_t{1} << 31) / (recipe.rows * recipe.cols);
  return std::max(AttemptsAllowed(recipe), std::min<int64_t>(1024, affordable));
}

// The grid has an open cell.
Cell FirstOpenCell(const Grid& grid) {
  int64_t word = 0;
  while (grid.words[word] == 0) ++word;
  return {word / grid.stride(), word % grid.stride() * 64 + std::countr_zero(grid.words[word])};
}

Cell LastOpenCell(const Grid& grid) {
  int64_t word = grid.word_count() - 1;
  while (grid.words[word] == 0) --word;
  return {word / grid.stride(),
          word % grid.stride() * 64 + 63 - std::countl_zero(grid.words[word])};
}

bool HasOpenCells(const Grid& grid, int64_t wanted) {
  for (int64_t word = 0; word < grid.word_count() && wanted > 0; ++word) {
    wanted -= std::popcount(grid.words[word]);
  }
  return wanted <= 0;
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

class MazeGenerator::Impl {
 public:
  explicit Impl(const MazeRecipe& recipe) : recipe_(recipe), family_(FamilyNamed(recipe.family)) {
    CheckRecipe(recipe, family_);
    most_routes_ = AttemptsAllowed(recipe);
    most_draws_ = DrawsAllowed(recipe);
    const double density = recipe.density.value_or(family_.density.value_or(0));
    density_.parts = static_cast<uint32_t>(std::lround(density * Chance::kCertain));
    if (recipe.solvable || recipe.min_length > 0) {
      solver_ = std::make_unique<Solver>(SolveOptions());
    }
  }

  Record Make(int64_t index, Arena& arena) {
    const Canvas canvas = {arena.Allocate<uint64_t>(recipe_.rows * WordsPerRow(recipe_.cols)),
                           recipe_.rows, recipe_.cols};
    const std::span<Cell> marks(arena.Allocate<Cell>(2 + recipe_.levers), 2 + recipe_.levers);
    Record record;
    record.grid = canvas.grid();
    record.query.starts = marks.subspan(0, 1);
    record.query.goals = marks.subspan(1, 1);
    record.query.levers = marks.subspan(2);
    record.query.rules = {.moves = recipe_.moves, .breaks = recipe_.breaks};
    record.index = index;

    MazeRandom random(recipe_.seed, index);
    int64_t attempts = 0;
    int64_t longest = -1;
    for (int64_t routes = 0; routes < most_routes_ && attempts < most_draws_; ++attempts) {
      Carve({canvas, density_, random, scratch_});
      PlaceMarks(canvas, marks, random);
      if (solver_ == nullptr) return record;
      const int64_t length = Length(record);
      if (length >= 0) ++routes;
      longest = std::max(longest, length);
      if (longest >= std::max<int64_t>(recipe_.min_length, 0)) return record;
    }
    if (longest < 0) {
      throw UsageError(Cat(recipe_.solvable ? "--solvable" : "--min-length",
                           " cannot be met: none of ", attempts, " attempts at maze ", index,
                           " had a route; lower --density"));
    }
    throw UsageError(Cat("--min-length ", recipe_.min_length, " cannot be met: the longest of ",
                         attempts, " attempts at maze ", index, " had ", longest, " moves"));
  }

 private:
  void Carve(const Carving& carving) const {
    const Canvas& canvas = carving.canvas;
    std::fill_n(canvas.words, canvas.grid().word_count(), 0);
    const RoomLattice lattice(canvas);
    if (!family_.on_lattice || (lattice.rows() > 1 && lattice.cols() > 1)) {
      family_.carve(carving);
    } else if (lattice.count() > 1) {  // One line of rooms has one spanning tree.
      canvas.OpenBox(lattice.Pixel({0, 0}),
                     lattice.Pixel({lattice.rows() - 1, lattice.cols() - 1}));
    } else {  // One room cannot hold two ends.
      CarveSnake(carving);
    }
  }

  // The start, the goal, then the levers in reading order.
  void PlaceMarks(const Canvas& canvas, std::span<Cell> marks, MazeRandom& random) const {
    const Grid grid = canvas.grid();
    const bool one_cell = grid.cells() == 1 && recipe_.levers == 0;
    const bool fits = family_.marks_anywhere ? grid.cells() >= std::ssize(marks)
                                             : HasOpenCells(grid, std::ssize(marks));
    if (!fits && !one_cell) {
      throw UsageError(Cat("--levers ", recipe_.levers, ": a ", grid.rows, "x", grid.cols, " ",
                           family_.name, " maze has too few open cells for them and both ends"));
    }
    auto next = marks.begin();
    if (!recipe_.random_ends || one_cell) {
      if (family_.marks_anywhere) {
        canvas.Open({0, 0});
        canvas.Open({grid.rows - 1, grid.cols - 1});
      }
      *next++ = FirstOpenCell(grid);
      *next++ = LastOpenCell(grid);
    }
    while (next != marks.end()) {
      const int64_t place = random.Below(grid.cells());
      const Cell cell = {place / grid.cols, place % grid.cols};
      if (family_.marks_anywhere) canvas.Open(cell);
      if (grid.IsOpen(cell) && std::find(marks.begin(), next, cell) == next) *next++ = cell;
    }
    std::sort(marks.begin() + 2, marks.end(),
              [](Cell a, Cell b) { return std::tie(a.row, a.col) < std::tie(b.row, b.col); });
  }

  // -1 with no route.
  int64_t Length(const Record& record) {
    Result result;
    solver_arena_.Reset();
    solver_->Solve({&record, 1}, {&result, 1}, solver_arena_);
    if (result.route == Result::Route::kUnknown) {
      throw UsageError(Cat("maze ", record.index, " cannot be solved: ", result.error));
    }
    return result.route == Result::Route::kFound ? result.cost.straight + result.cost.diagonal : -1;
  }

  MazeRecipe recipe_;
  const Family& family_;
  Chance density_;
  int64_t most_routes_ = 0;  // Attempts at one maze that have a route, but too short a one.
  int64_t most_draws_ = 0;   // All attempts at one maze.
  CarvingScratch scratch_;
  std::unique_ptr<Solver> solver_;  // Only where there is a filter.
  Arena solver_arena_;
};

MazeGenerator::MazeGenerator(const MazeRecipe& recipe) : impl_(std::make_unique<Impl>(recipe)) {}
MazeGenerator::~MazeGenerator() = default;

Record MazeGenerator::Make(int64_t index, Arena& arena) { return impl_->Make(index, arena); }

}  // namespace bitmaze

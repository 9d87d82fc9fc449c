// The baseline of `./dev race`: a tuned queue on a byte grid, which shares no code with bitmaze.
//
//   race_baseline JOB plain|branchless FILE [FIELDS]
//
// FILE holds mazes as `bitmaze generate` writes them. One line is printed for each:
//   length   the length, through a lever if there is one
//   path     length,first shortest path in the order DLRU, through a lever too
//   count    length,number of shortest paths
//   field    length; the int32 distances from the start go to FIELDS, row by row
//   diagonal length with eight moves that may cut corners
//   break    length where two walls may be entered
//   shape    length,reachable cells,dead ends,forks
//   read     nothing: it only reads the file, which is the floor for any solver
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace {

constexpr int kBreaks = 2;

// A flat byte grid. A frame of `kOutside` cells removes the bounds checks.
struct Maze {
  static constexpr std::uint8_t kWall = 0, kOpen = 1, kOutside = 2;
  std::vector<std::uint8_t> cells;
  int stride = 0, rows = 0, start = 0, goal = 0, lever = -1;

  void AddRow(std::string_view row) {
    if (rows++ == 0) {
      stride = static_cast<int>(row.size()) + 1;
      cells.assign(stride + 1, kOutside);
      lever = -1;
    }
    const auto base = cells.size();
    cells.resize(base + stride, kOutside);
    std::transform(row.begin(), row.end(), cells.begin() + base,
                   [](char cell) { return cell != '#'; });
    for (auto [mark, place] : {std::pair{'S', &start}, {'E', &goal}, {'L', &lever}})
      if (const auto at = row.find(mark); at != row.npos) *place = static_cast<int>(base + at);
  }
};

// Natural numbers of `width` words each, side by side: the counts of one level.
struct Counts {
  std::vector<std::uint64_t> words;
  std::size_t width = 1;
};

void AddTo(std::uint64_t* sum, std::size_t sum_width, const std::uint64_t* term,
           std::size_t width) {
  unsigned __int128 carry = 0;
  for (std::size_t i = 0; i < sum_width; ++i) {
    carry += static_cast<unsigned __int128>(sum[i]) + (i < width ? term[i] : 0);
    sum[i] = static_cast<std::uint64_t>(carry);
    carry >>= 64;
  }
}

std::string Decimal(std::vector<std::uint64_t> words) {
  constexpr std::uint64_t kBase = 1'000'000'000'000'000'000;
  std::string text;
  while (true) {
    unsigned __int128 rest = 0;
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
      rest = rest << 64 | *word;
      *word = static_cast<std::uint64_t>(rest / kBase);
      rest %= kBase;
    }
    while (!words.empty() && words.back() == 0) words.pop_back();
    const std::string digits = std::to_string(static_cast<std::uint64_t>(rest));
    text.insert(0, digits);
    if (words.empty()) return text;
    text.insert(0, 18 - digits.size(), '0');
  }
}

template <bool kBranchless>
class Solver {
 public:
  Solver(std::string_view job, std::FILE* fields) : job_(job), fields_(fields) {}

  Maze maze;

  void Finish() {
    if (maze.rows == 0) return;
    maze.cells.resize(maze.cells.size() + maze.stride + 1, Maze::kOutside);
    if (queue_.size() < maze.cells.size() * (kBreaks + 1))
      queue_.resize(maze.cells.size() * (kBreaks + 1));
    const int s = maze.stride;
    sides_ = {s, -1, 1, -s};
    if (job_ == "length") std::printf("%d\n", Length());
    if (job_ == "path") Path();
    if (job_ == "count") Count();
    if (job_ == "field") Field();
    if (job_ == "shape") Shape();
    if (job_ == "break") std::printf("%d\n", Break());
    if (job_ == "diagonal") {
      const std::array<int, 8> steps = {s, -1, 1, -s, s - 1, s + 1, -s - 1, -s + 1};
      std::printf("%d\n", Search(steps, maze.start, maze.goal, true, [](int, int) {}));
    }
    maze.rows = 0;
  }

 private:
  // Calls `visit(cell, depth)` in order of depth, and returns the depth of `to`.
  template <std::size_t kSteps>
  int Search(const std::array<int, kSteps> steps, int from, int to, bool stop, auto visit) {
    unseen_.resize(maze.cells.size());
    std::transform(maze.cells.begin(), maze.cells.end(), unseen_.begin(),
                   [](auto cell) { return cell & 1; });
    std::uint8_t* const unseen = unseen_.data();
    int* const queue = queue_.data();
    int head = 0, tail = 0, length = -1;
    queue[tail++] = from;
    unseen[from] = 0;
    for (int depth = 0; head < tail; ++depth) {
      for (const int level_end = tail; head < level_end;) {
        const int cell = queue[head++];
        visit(cell, depth);
        if (cell == to) {
          if (stop) return depth;
          length = depth;
        }
        for (const int step : steps) {
          const int next = cell + step;
          if (!kBranchless && unseen[next] == 0) continue;
          queue[tail] = next;
          tail += kBranchless ? unseen[next] : 1;
          unseen[next] = 0;
        }
      }
    }
    return length;
  }

  int Length() {
    const auto leg = [&](int from, int to) {
      return Search(sides_, from, to, true, [](int, int) {});
    };
    if (maze.lever < 0) return leg(maze.start, maze.goal);
    const int first = leg(maze.start, maze.lever);
    const int second = first < 0 ? -1 : leg(maze.lever, maze.goal);
    return second < 0 ? -1 : first + second;
  }

  // Neighbours differ by one move, so a depth modulo 4 tells the nearer from the farther.
  static std::uint8_t Label(int depth) { return 4 | (depth & 3); }

  int LabelFrom(int goal, int start) {
    labels_.assign(maze.cells.size(), 0);
    return Search(sides_, goal, start, true,
                  [labels = labels_.data()](int cell, int depth) { labels[cell] = Label(depth); });
  }

  bool AppendLeg(int cell, int goal) {
    const int length = LabelFrom(goal, cell);
    for (int depth = length - 1; depth >= 0; --depth) {
      int move = 0;
      while (labels_[cell + sides_[move]] != Label(depth)) ++move;
      cell += sides_[move];
      text_ += "DLRU"[move];
    }
    return length >= 0;
  }

  void Path() {
    text_.clear();
    const bool found = maze.lever < 0
                           ? AppendLeg(maze.start, maze.goal)
                           : AppendLeg(maze.start, maze.lever) && AppendLeg(maze.lever, maze.goal);
    found ? std::printf("%zu,%s\n", text_.size(), text_.c_str()) : std::printf("-1,\n");
  }

  // Walks only the cells that lie on a shortest path, and widens the numbers as they grow.
  void Count() {
    const int length = LabelFrom(maze.goal, maze.start);
    if (length < 0) return void(std::printf("-1,0\n"));
    if (slots_.size() < maze.cells.size()) slots_.resize(maze.cells.size());
    level_.assign(1, maze.start);
    counts_.words.assign(1, 1);
    counts_.width = 1;
    for (int depth = length - 1; depth >= 0; --depth) {
      std::uint64_t top = 0;
      for (std::size_t i = 1; i <= level_.size(); ++i) top |= counts_.words[i * counts_.width - 1];
      sums_.width = counts_.width + (top >> 61 != 0);
      sums_.words.clear();
      next_level_.clear();
      for (std::size_t i = 0; i < level_.size(); ++i) {
        for (const int step : sides_) {
          const int next = level_[i] + step;
          if (labels_[next] != Label(depth)) continue;
          std::size_t& slot = slots_[next];
          if (slot >= next_level_.size() || next_level_[slot] != next) {
            slot = next_level_.size();
            next_level_.push_back(next);
            for (std::size_t word = 0; word < sums_.width; ++word) sums_.words.push_back(0);
          }
          AddTo(&sums_.words[slot * sums_.width], sums_.width, &counts_.words[i * counts_.width],
                counts_.width);
        }
      }
      std::swap(counts_, sums_);
      std::swap(level_, next_level_);
    }
    std::printf("%d,%s\n", length, Decimal(counts_.words).c_str());
  }

  void Field() {
    depths_.assign(maze.cells.size(), -1);
    std::int32_t* const depths = depths_.data();
    const int length = Search(sides_, maze.start, maze.goal, false,
                              [=](int cell, int depth) { depths[cell] = depth; });
    const int cols = maze.stride - 1;
    for (int row = 0; row < maze.rows; ++row)
      std::copy_n(depths + (row + 1) * maze.stride + 1, cols, depths + row * cols);
    std::fwrite(depths, sizeof *depths, static_cast<std::size_t>(maze.rows) * cols, fields_);
    std::printf("%d\n", length);
  }

  void Shape() {
    int reachable = 0, dead_ends = 0, forks = 0;
    const std::uint8_t* const cells = maze.cells.data();
    const int length =
        Search(sides_, maze.start, maze.goal, false, [&, sides = sides_](int cell, int) {
          int doors = 0;
          for (const int step : sides) doors += cells[cell + step] & 1;
          ++reachable;
          dead_ends += doors == 1;
          forks += doors >= 3;
        });
    std::printf("%d,%d,%d,%d\n", length, reachable, dead_ends, forks);
  }

  // A cell is entered again only with more breaks in hand. An entry is cell * 4 + breaks left.
  int Break() {
    best_.resize(maze.cells.size());
    std::transform(maze.cells.begin(), maze.cells.end(), best_.begin(),
                   [](auto cell) { return cell == Maze::kOutside ? kBreaks : -1; });
    std::int8_t* const best = best_.data();
    const std::uint8_t* const cells = maze.cells.data();
    int* const queue = queue_.data();
    const auto sides = sides_;
    const int goal = maze.goal;
    int head = 0, tail = 0;
    queue[tail++] = maze.start * 4 + kBreaks;
    best[maze.start] = kBreaks;
    for (int depth = 0; head < tail; ++depth) {
      for (const int level_end = tail; head < level_end;) {
        const int cell = queue[head] >> 2, left = queue[head] & 3;
        ++head;
        if (cell == goal) return depth;
        for (const int step : sides) {
          const int next = cell + step, rest = left - 1 + (cells[next] & 1), known = best[next];
          if (!kBranchless && rest <= known) continue;
          queue[tail] = next * 4 + rest;
          tail += rest > known;
          best[next] = static_cast<std::int8_t>(std::max(rest, known));
        }
      }
    }
    return -1;
  }

  std::string_view job_;
  std::FILE* fields_;
  std::array<int, 4> sides_{};  // Down, left, right, up.
  std::vector<std::uint8_t> unseen_, labels_;
  std::vector<std::int8_t> best_;
  std::vector<std::int32_t> depths_;
  std::vector<int> queue_, level_, next_level_;
  std::vector<std::size_t> slots_;
  Counts counts_, sums_;
  std::string text_;
};

template <bool kBranchless>
void Stream(std::string_view job, std::FILE* file, std::FILE* fields) {
  // Page-aligned: some CPUs copy five times slower to an address just past a page boundary.
  alignas(4096) static std::array<char, 1 << 18> buffer;
  Solver<kBranchless> solver(job, fields);
  std::size_t kept = 0;
  while (const auto got = std::fread(buffer.data() + kept, 1, buffer.size() - kept, file)) {
    if (job == "read") continue;
    std::string_view text(buffer.data(), kept + got);
    for (auto end = text.find('\n'); end != text.npos; end = text.find('\n')) {
      end == 0 ? solver.Finish() : solver.maze.AddRow(text.substr(0, end));
      text.remove_prefix(end + 1);
    }
    kept = text.size();
    std::copy(text.begin(), text.end(), buffer.begin());
  }
  solver.Finish();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4)
    return std::fputs("usage: race_baseline JOB plain|branchless FILE [FIELDS]\n", stderr), 2;
  std::FILE* const file = std::fopen(argv[3], "rb");
  std::FILE* const fields = std::fopen(argc > 4 ? argv[4] : "/dev/null", "wb");
  if (file == nullptr || fields == nullptr) return std::perror("race_baseline"), 2;
  std::setvbuf(fields, nullptr, _IOFBF, 1 << 18);
  (std::string_view(argv[2]) == "branchless" ? Stream<true> : Stream<false>)(argv[1], file, fields);
  return std::fclose(fields);
}

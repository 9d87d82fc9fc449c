#include "app/jobs/profile/per_maze.h"

#include "app/jobs/profile/table.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

struct MazeLine {
  const Profile& profile;
  const MazeTimes& times;
  const MazeFeatures& features;
  size_t kernel;
  Arena& arena;
};

template <int64_t Work::*kCounter>
Value WorkOnMaze(const MazeLine& line) {
  return line.profile.options.contest.needs_solver() ? Value()
                                                     : line.times.work[line.kernel].*kCounter;
}

const Columns<MazeLine>& PerMazeColumns() {
  using enum ColumnType;
  using Line = const MazeLine&;
  static const Columns<MazeLine> columns = {
      {"source", kText,
       [](Line line) { return Value(std::string_view(line.times.maze.origin->source)); }},
      {"index", kInteger, [](Line line) { return Value(line.times.maze.index); }},
      {"kernel", kWord,
       [](Line line) { return Value(line.profile.options.kernels[line.kernel]->name); }},
      {"rows", kInteger, [](Line line) { return Value(UserRows(line.times.maze.grid)); }},
      {"cols", kInteger, [](Line line) { return Value(UserCols(line.times.maze.grid)); }},
      {"open_share", kReal,
       [](Line line) { return Value(line.arena.Copy(RoundedText(line.features.open_share))); }},
      {"levels", kInteger, [](Line line) { return Value(std::ssize(line.features.frontier)); }},
      {"widest_frontier", kInteger, [](Line line) { return Value(line.features.widest_frontier); }},
      {"forks", kInteger, [](Line line) { return Value(line.features.forks); }},
      {"time_ns", kInteger, [](Line line) { return Value(line.times.median_ns[line.kernel]); }},
      {"speedup", kReal,
       [](Line line) {
         const auto baseline = static_cast<double>(line.times.median_ns[line.profile.baseline]);
         return baseline == 0
                    ? Value()
                    : line.arena.Copy(RoundedText(
                          baseline / static_cast<double>(line.times.median_ns[line.kernel])));
       }},
      {"rounds", kInteger, WorkOnMaze<&Work::rounds>},
      {"cells", kInteger, WorkOnMaze<&Work::cells>},
      {"words", kInteger, WorkOnMaze<&Work::words>},
  };
  return columns;
}

}  // namespace

std::vector<Heading> PerMazeHeadings() { return HeadingsOf(PerMazeColumns()); }

std::string PerMazeLines(const Profile& profile, const MazeTimes& times,
                         const MazeFeatures& features, const TextRows& rows) {
  Arena arena;
  std::vector<MazeLine> lines;
  for (size_t kernel = 0; kernel < times.median_ns.size(); ++kernel) {
    if (times.median_ns[kernel] > 0) lines.push_back({profile, times, features, kernel, arena});
  }
  return rows.Lines<MazeLine>(PerMazeColumns(), lines);
}

}  // namespace bitmaze

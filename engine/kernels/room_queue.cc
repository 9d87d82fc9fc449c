// Every job in linear time, by the room queue (see search/room_queue.h and search/room_rules.h) on
// a lattice's rooms, or else on the cells.

#include "engine/search/room_queue.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "engine/routes/descent.h"
#include "engine/routes/field.h"
#include "engine/routes/rooms.h"
#include "engine/routes/shape.h"
#include "engine/search/door_planes.h"
#include "engine/search/kernel.h"
#include "engine/search/room_rules.h"

namespace bitmaze {
namespace {

// A maze's part of the queue's table. Closed nodes lie round it, as deep as a search can break
// into them.
struct Plot {
  Plot(Leg& of, const Rooms& ends, int64_t frame, int64_t begin)
      : leg(&of),
        rooms(ends),
        rows(ends.lattice.Rows(of.grid)),
        cols(ends.lattice.Cols(of.grid)),
        pitch((cols + 2 * frame + 15) / 16 * 16 + 8),  // No power of two, to spread over the cache.
        first(begin + (frame + 1) * pitch),
        end(first + (rows + frame) * pitch) {}

  int64_t Place(Cell room) const { return first + room.row * pitch + room.col; }

  Leg* leg;
  Rooms rooms;
  int64_t rows, cols, pitch, first, end;
};

class RoomQueueSearch final : public Search {
 public:
  void Answer(const Question& question, Legs legs, Arena& arena, Meter& meter) override {
    plots_.clear();
    for (Leg* leg : legs) {
      if (question.breaks > 0) {
        BreakWalls(*leg, question.breaks, meter);
      } else if (question.moves == Moves::kEight) {
        CutCorners(*leg, meter);
      } else if (question.is_exhaustive()) {
        Gather(question, *leg, arena, meter);
      } else {
        FindRoute(question, *leg, arena, meter);
      }
    }
    SearchGathered(question, arena, meter);
  }

 private:
  static constexpr int64_t kSlack = 128;  // Places after the last plot that may be touched.
  static constexpr SearchCosts kCosts = {.room = 12};

  // The doors overrun each row with zeros, and later rows overwrite them.
  uint8_t* ClearTable(int64_t end) {
    uint8_t* const table = table_.Reserve(end + kSlack);
    std::memset(table, 0, end + kSlack);
    return table;
  }
  uint32_t* ClearLevels(int64_t end) {
    uint32_t* const levels = levels_.Reserve(end + kSlack);
    std::memset(levels, 0xff, (end + kSlack) * sizeof(uint32_t));
    return levels;
  }

  // Starts a search that needs no more than the routes between the ends. Null if it does not fit.
  uint8_t* BeginWithoutDeadEnds(const Plot& plot, const RoomRule& rule, Meter& meter) {
    if (plot.end > RoomQueue::kMostPlaces) return nullptr;
    doors_.Read(plot.leg->grid, plot.rooms.lattice);
    doors_.FillDeadEnds(plot.rooms, kCosts, meter);
    uint8_t* const table = ClearTable(plot.end);
    doors_.WriteDoors(table + plot.first, plot.pitch);
    queue_.Begin(rule, table, plot.pitch);
    return table;
  }

  void PushSources(const Plot& plot, const std::array<Cell, 2>& rooms, int kind) {
    queue_.Push(plot.Place(rooms[0]), kind);
    if (rooms[1] != rooms[0]) queue_.Push(plot.Place(rooms[1]), kind);
  }

  void FindRoute(const Question& question, Leg& leg, Arena& arena, Meter& meter) {
    const Plot plot(leg, Rooms::Of(leg), 0, 0);
    if (BeginWithoutDeadEnds(plot, NearerStepsRule(), meter) == nullptr) return;
    PushSources(plot, plot.rooms.from, RoomRule::kStay);
    std::array<RoomQueue::Goal, 2> goals = {
        {{plot.Place(plot.rooms.to[0])}, {plot.Place(plot.rooms.to[1])}}};
    queue_.RunTo(goals, meter);
    Descend(question, plot,
            {static_cast<uint32_t>(goals[0].level), static_cast<uint32_t>(goals[1].level)}, arena);
  }

  // Takes the levels of the target's rooms, in which -1 is the greatest.
  void Descend(const Question& question, const Plot& plot, std::array<uint32_t, 2> levels,
               Arena& arena) {
    Leg& leg = *plot.leg;
    const Rooms& rooms = plot.rooms;
    const bool ties = levels[0] == levels[1] && rooms.has_two_targets();
    const int way = ties                    ? rooms.PreferredTarget(leg, question.order)
                    : levels[1] < levels[0] ? 1
                                            : 0;
    const int64_t moves = static_cast<int32_t>(levels[way]);
    leg.length = rooms.Length(moves);
    if (moves < 0 || !question.Wants(kPathJob | kCountJob)) return;
    const auto steps_at = [table = table_.data()](int64_t place) {
      return table[place] & kAllDoors;
    };
    const std::array<int64_t, 2> ways = {plot.Place(rooms.to[way]), plot.Place(rooms.to[1 - way])};
    descent_.Aim(question.order, plot.pitch);
    if (question.Wants(kPathJob)) {
      Descent::Walk walk = {ways[0], moves, rooms.BeginPath(leg, rooms.to[way], 0, arena)};
      descent_.Follow(walk, rooms.shift, steps_at);
      rooms.EndPath(leg, rooms.from[walk.place == plot.Place(rooms.from[0]) ? 0 : 1]);
    }
    if (question.Wants(kCountJob)) {
      leg.count = descent_.Count(std::span(ways).first(ties ? 2 : 1), plot.end, steps_at, arena);
    }
  }

  // Mazes of one width share the queue, as long as their table stays in the cache.
  void Gather(const Question& question, Leg& leg, Arena& arena, Meter& meter) {
    constexpr int64_t kSharedPlaces = 5 << 16;
    constexpr size_t kMostPlots = 8;
    const Rooms rooms = Rooms::Of(leg);
    const Plot alone(leg, rooms, 1, 0);
    if (alone.end > RoomQueue::kMostPlaces) return;
    if (!plots_.empty() && (plots_.back().pitch != alone.pitch || plots_.size() == kMostPlots ||
                            plots_.back().end + alone.end > kSharedPlaces)) {
      SearchGathered(question, arena, meter);
    }
    plots_.emplace_back(leg, rooms, 1, plots_.empty() ? 0 : plots_.back().end);
  }

  void SearchGathered(const Question& question, Arena& arena, Meter& meter) {
    if (plots_.empty()) return;
    uint8_t* const table = ClearTable(plots_.back().end);
    uint32_t* const levels = ClearLevels(plots_.back().end);
    queue_.Begin(NearerStepsRule(), table, plots_[0].pitch);
    for (const Plot& plot : plots_) {
      doors_.Read(plot.leg->grid, plot.rooms.lattice);
      doors_.WriteDoors(table + plot.first, plot.pitch);
      PushSources(plot, plot.rooms.from, RoomRule::kStay);
    }
    queue_.RunBelow(RoomQueue::kAnyLevel, levels, meter);
    for (const Plot& plot : plots_) {
      Leg& leg = *plot.leg;
      const Rooms& rooms = plot.rooms;
      Descend(question, plot, {levels[plot.Place(rooms.to[0])], levels[plot.Place(rooms.to[1])]},
              arena);
      if (question.Wants(kFieldJob)) {
        WriteField(leg, rooms.lattice,
                   {reinterpret_cast<const int32_t*>(levels + plot.first), plot.pitch});
      }
      if (!question.Wants(kShapeJob)) continue;
      const int64_t stride = WordsPerRow(plot.cols);
      uint64_t* const reached = nodes_.Reserve(plot.rows * stride);
      for (int64_t row = 0; row < plot.rows; ++row) {
        LevelsToBits(levels + plot.Place({row, 0}), plot.cols, reached + row * stride);
      }
      leg.shape = ShapeOfRooms(leg.grid, rooms.lattice, {reached, plot.rows, plot.cols}, cells_);
    }
    plots_.clear();
  }

  void CutCorners(Leg& leg, Meter& meter) {
    const Plot plot(leg, Rooms::Of(leg), 1, 0);
    const Rooms& rooms = plot.rooms;
    if (rooms.shift == 0 || !AllRoomsAreOpen(leg.grid, rooms.lattice)) return;
    uint8_t* const table = BeginWithoutDeadEnds(plot, DoorwaysRule(), meter);
    if (table == nullptr) return;
    const auto side_of = [&](Cell end, Cell room) {
      const Cell middle = rooms.lattice.CellOf(room);
      return end == middle ? RoomRule::kStay : static_cast<int>(StepBetween(middle, end));
    };
    std::array<RoomQueue::Goal, 2> goals;
    for (int i = 0; i < 2; ++i) {
      queue_.Push(plot.Place(rooms.from[i]), side_of(leg.source, rooms.from[i]));
      // Whoever takes a door stands in it as seen from the room beyond, which in the outer wall is
      // a closed one of the frame. A room is a move from any of its doors.
      const int side = side_of(leg.target, rooms.to[i]);
      goals[i] = {plot.Place(rooms.to[i])};
      if (side == RoomRule::kStay) continue;
      table[goals[i].place] |= 1 << side;
      goals[i] = {goals[i].place + DoorOffsets(plot.pitch)[side], OppositeSide(side)};
    }
    queue_.RunTo(goals, meter);
    const int64_t moves = static_cast<int32_t>(
        std::min(static_cast<uint32_t>(goals[0].level), static_cast<uint32_t>(goals[1].level)));
    leg.length = moves < 0 || goals[0].kind >= 0 ? moves : moves + 1;
  }

  // Meets in the middle of the breaks. Each end searches its own copy of the rooms with about half
  // of all but one, and the last break joins them, so the largest plane is never searched. A least
  // sum is exact once both have gone that many moves.
  void BreakWalls(Leg& leg, int breaks, Meter& meter) {
    const std::optional<Rooms> rooms = Rooms::ForBreaks(leg, breaks);
    if (!rooms || rooms->shift == 0 || breaks > 2 * kMostBreaksInHand + 1) return;
    const Plot near(leg, *rooms, kMostBreaksInHand + 1, 0);
    const Plot far(leg, *rooms, kMostBreaksInHand + 1, near.end);
    if (far.end > RoomQueue::kMostPlaces) return;
    uint8_t* const table = ClearTable(far.end);
    uint32_t* const levels = ClearLevels(far.end);
    doors_.Read(leg.grid, rooms->lattice);
    doors_.WriteDoors(table + near.first, near.pitch);
    std::memcpy(table + far.first, table + near.first, near.rows * near.pitch);
    queue_.Begin(BreaksRule(), table, near.pitch);
    PushSources(near, rooms->from, KindWithBreaks(RoomRule::kStay, breaks / 2));
    PushSources(far, rooms->to, KindWithBreaks(RoomRule::kStay, (breaks - 1) / 2));
    for (int64_t level = Manhattan(leg.source, leg.target) + 8;;) {
      queue_.RunBelow(level, levels, meter);
      const int64_t least =
          LeastSum(levels + near.first, levels + far.first, near.rows * near.pitch, near.pitch);
      if (queue_.empty() || (least >= 0 && least <= level)) {
        leg.length = rooms->Length(least);
        return;
      }
      level = least < 0 ? level + level / 2 : std::min(least, level + level / 4);
    }
  }

  DoorPlanes doors_;
  RoomQueue queue_;
  Descent descent_;
  std::vector<Plot> plots_;  // Gathered for one exhaustive search.
  Scratch<uint8_t> table_;
  Scratch<uint32_t> levels_;
  Scratch<uint64_t> nodes_, cells_;
};

}  // namespace

Kernel RoomQueueKernel() {
  return {.name = "room-queue",
          .summary = "a queue over rooms or cells that a table drives, for several mazes at once",
          .skills = {.four = kEveryJob, .eight = kLengthJob, .breaks = kLengthJob},
          .accepts_text = "up to 2^26 rooms or cells; eight moves and up to 5 breaks on lattices",
          .accepts =
              [](const Task& task) {
                return DoorPlaces(task.grid, FindLattice(task.grid)) <= RoomQueue::kMostPlaces / 2;
              },
          .scratch_bytes = [](const Task& task) { return 88 * task.grid.word_count(); },
          .group_cells = [](const Task&) { return int64_t{1} << 21; },
          .make = MakeSearch<RoomQueueSearch>};
}

}  // namespace bitmaze

#include "engine/search/door_search.h"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/search/door_search.cc"
#include "hwy/foreach_target.h"
// Must follow foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr uint32_t kDoors = 15;
constexpr uint32_t kMarks = DoorQueue::kFromMark | DoorQueue::kToMark;
constexpr int64_t kLevelsBetweenCounts = 64;

void Finish(DoorQueue::Leg& leg, int64_t length) {
  if (leg.total == nullptr) return;
  AddLeg(*leg.total, length);
  leg.total = nullptr;
}

// Within a level, a leg's entries from its first end come before those from its second. So the
// first meeting is the best, and the mark that it finds is a level old if the first end finds it.
HWY_NOINLINE void Meet(DoorQueue& queue, uint32_t entry, int64_t depth) {
  auto leg = queue.legs.begin();
  while (entry >> DoorQueue::kPlaceShift >= leg->end) ++leg;
  Finish(*leg, leg->rooms.Length(2 * depth - ((entry & DoorQueue::kFromMark) != 0 ? 1 : 0)));
}

// Ends the legs of which one end has nowhere left to go, and drops the entries of ended legs.
// Entries stay in the order of their legs.
HWY_NOINLINE int64_t DropEnded(DoorQueue& queue, uint32_t* entries, int64_t size) {
  int64_t kept = 0;
  int64_t i = 0;
  for (DoorQueue::Leg& leg : queue.legs) {
    const int64_t first = kept;
    uint32_t marks = 0;
    for (; i < size && entries[i] >> DoorQueue::kPlaceShift < leg.end; ++i) {
      marks |= entries[kept++] = entries[i];
    }
    if ((marks & kMarks) != kMarks) Finish(leg, kNoRoute);
    if (leg.total == nullptr) kept = first;
  }
  return kept;
}

}  // namespace

void DrainDoorQueue(DoorQueue& queue, Meter& meter) {
  const hn::CappedTag<uint32_t, 4> d;
  uint8_t* const table = queue.table.data();
  const uint32_t* const children = queue.children[0].data();
  const auto not_doors = hn::Set(d, ~kDoors);
  uint32_t* level = queue.level.data();
  uint32_t* next_level = queue.next_level.data();
  int64_t size = queue.level_size;
  int64_t room = 0;  // The largest level whose children are sure to fit.
  int64_t popped = 0;
  int64_t depth = 0;
  for (; size > 0; ++depth) {
    if (HWY_UNLIKELY(size > room)) {
      if (level != queue.level.data()) std::swap(queue.level, queue.next_level);
      room = 2 * size;
      level = queue.level.Reserve(4 * room, size);
      next_level = queue.next_level.Reserve(4 * room);
    }
    popped += size;
    bool needs_count = depth % kLevelsBetweenCounts == 4;
    uint32_t* tail = next_level;
    for (const uint32_t *head = level, *end = level + size; head != end; ++head) {
      const auto parent = hn::And(hn::Set(d, *head), not_doors);
      const uint32_t entry = *head;
      uint8_t* const byte = table + (entry >> DoorQueue::kPlaceShift);
      const size_t doors = *byte & ~entry;  // Without the way back, or this end's own mark.
      *byte = static_cast<uint8_t>(entry & kMarks);
      if (HWY_UNLIKELY(doors > kDoors)) {
        Meet(queue, entry, depth);
        needs_count = true;
        continue;
      }
      for (size_t i = 0; i < 4; i += hn::Lanes(d)) {
        hn::StoreU(hn::Add(parent, hn::Load(d, children + 4 * doors + i)), d, tail + i);
      }
      tail += hwy::PopCount(doors);
    }
    size = tail - next_level;
    std::swap(level, next_level);
    if (HWY_UNLIKELY(needs_count)) size = DropEnded(queue, level, size);
  }
  for (DoorQueue::Leg& leg : queue.legs) Finish(leg, kNoRoute);
  meter.Add({.rounds = depth, .cells = popped});
}

}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(DrainDoorQueue);

void DoorSearch::Solve(std::span<const Task> tasks, std::span<Outcome> outcomes, Meter& meter) {
  queue_.legs.clear();  // Running out of memory may have left some.
  queue_.level_size = 0;
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Grid& grid = tasks[i].grid;
    const Lattice lattice = options_.on_lattice ? FindLattice(grid) : kEveryCell;
    int64_t& total = outcomes[i].length;
    total = 0;
    ForEachLeg(tasks[i], [&](Cell from, Cell to) {
      const std::optional<RoomLeg> rooms = ToRooms(grid, lattice, from, to);
      if (!rooms) total = kNoRoute;
      if (total != kNoRoute) Add(grid, lattice, *rooms, &total, meter);
    });
  }
  Drain(meter);
}

void DoorSearch::Add(const Grid& grid, Lattice lattice, const RoomLeg& rooms, int64_t* total,
                     Meter& meter) {
  constexpr int64_t kLargestSharedTable = int64_t{1} << 20;
  const int64_t stride = DoorStride(grid, lattice);
  const int64_t bytes = DoorTableBytes(grid, lattice);
  const auto used = [&] { return queue_.legs.empty() ? 0 : queue_.legs.back().end; };
  if (stride != queue_.stride || used() + bytes > kLargestSharedTable) Drain(meter);
  if (stride != queue_.stride) SetStride(stride);

  const int64_t first = used();
  uint8_t* const table = queue_.table.Reserve(first + bytes + DoorPlanes::kOverrun, first);
  const auto place = [&](Cell room) { return room.row * stride + room.col; };
  const std::array<int64_t, 4> ends = {place(rooms.from[0]), place(rooms.from[1]),
                                       place(rooms.to[0]), place(rooms.to[1])};
  planes_.Build(grid, lattice, std::span(ends).first(options_.on_lattice ? ends.size() : 0),
                table + first, meter);

  uint32_t* const level = queue_.level.Reserve(queue_.level_size + 4, queue_.level_size);
  for (size_t i = 0; i < ends.size(); ++i) {
    const uint32_t mark = i < 2 ? DoorQueue::kFromMark : DoorQueue::kToMark;
    level[queue_.level_size++] =
        static_cast<uint32_t>(first + ends[i]) << DoorQueue::kPlaceShift | mark;
  }
  queue_.legs.push_back({.rooms = rooms, .end = first + bytes, .total = total});
  if (queue_.legs.size() == options_.most_legs) Drain(meter);
}

void DoorSearch::SetStride(int64_t stride) {
  const std::array<int64_t, 4> offsets = {1, -1, stride, -stride};
  for (int doors = 0; doors < 16; ++doors) {
    int count = 0;
    for (int side = 0; side < 4; ++side) {
      if ((doors >> side & 1) == 0) continue;
      queue_.children[doors][count++] =
          static_cast<uint32_t>(offsets[side]) << DoorQueue::kPlaceShift | 1U << (side ^ 1);
    }
  }
  queue_.stride = stride;
}

void DoorSearch::Drain(Meter& meter) {
  if (queue_.legs.empty()) return;
  HWY_DYNAMIC_DISPATCH(DrainDoorQueue)(queue_, meter);
  queue_.legs.clear();
  queue_.level_size = 0;
}

bool FitsLatticeTable(const Task& task) {
  const Lattice lattice = FindLattice(task.grid);
  return lattice.shift == 1 && DoorTableBytes(task.grid, lattice) <= DoorSearch::kLargestTable;
}

int64_t LatticeScratchBytes(const Task& task) { return 22 * task.grid.word_count(); }

}  // namespace bitmaze
#endif

// Kruskal's algorithm: take the doors in random order, and open each that joins two parts.
//
// A list of all doors would take gigabytes on a large grid, so it runs on one tile at a time, with
// a door's place in the tile's order as its weight. A door within one part stays shut. A door from
// a part that does not reach the tile's rim opens, since nothing outside can have joined that part
// to anything. Only the rest, fewer than the rooms on the rim, wait for a last pass together with
// the doors between tiles. The result is the minimum spanning tree of the whole lattice.
#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/generate/carving.h"

namespace bitmaze {
namespace {

constexpr int64_t kTileSide = 256;
constexpr uint32_t kInland = UINT32_MAX;

uint32_t FindSet(std::vector<uint32_t>& parents, uint32_t item) {
  while (parents[item] != item) item = parents[item] = parents[parents[item]];
  return item;
}

class TiledKruskal {
 public:
  explicit TiledKruskal(const Carving& carving)
      : lattice_(carving.canvas), random_(carving.random), scratch_(carving.scratch) {}

  void Run() {
    scratch_.deferred.clear();
    scratch_.rim_sets.clear();
    scratch_.rims_above.resize(lattice_.rows() > kTileSide ? lattice_.cols() : 0);
    scratch_.rims_left.resize(kTileSide);
    for (corner_.row = 0; corner_.row < lattice_.rows(); corner_.row += kTileSide) {
      for (corner_.col = 0; corner_.col < lattice_.cols(); corner_.col += kTileSide) {
        height_ = std::min(kTileSide, lattice_.rows() - corner_.row);
        width_ = std::min(kTileSide, lattice_.cols() - corner_.col);
        BeginTile();
        JoinTile();
      }
    }
    JoinDeferred();
  }

 private:
  // Opens the rooms, and lists the tile's own doors in random order.
  void BeginTile() {
    scratch_.sets.resize(height_ * width_);
    std::iota(scratch_.sets.begin(), scratch_.sets.end(), 0);
    scratch_.rims.assign(height_ * width_, kInland);
    std::vector<uint32_t>& doors = scratch_.list;
    doors.clear();
    const auto shuffle_in = [&](int64_t door) {
      doors.push_back(static_cast<uint32_t>(door));
      std::swap(doors.back(), doors[random_.Below(std::ssize(doors))]);
    };
    for (int64_t row = 0; row < height_; ++row) {
      for (int64_t col = 0; col < width_; ++col) {
        lattice_.Open({corner_.row + row, corner_.col + col});
        if (row + 1 < height_) shuffle_in(2 * (row * width_ + col));
        if (col + 1 < width_) shuffle_in(2 * (row * width_ + col) + 1);
        if (row == 0 || col == 0 || row + 1 == height_ || col + 1 == width_) NoteRim(row, col);
      }
    }
  }

  // Numbers a room that has a neighbour in another tile, and defers its doors to earlier tiles.
  void NoteRim(int64_t row, int64_t col) {
    const Cell room = {corner_.row + row, corner_.col + col};
    const bool up = row == 0 && room.row > 0;
    const bool left = col == 0 && room.col > 0;
    const bool down = row + 1 == height_ && room.row + 1 < lattice_.rows();
    const bool right = col + 1 == width_ && room.col + 1 < lattice_.cols();
    if (!up && !left && !down && !right) return;
    const auto rim = static_cast<uint32_t>(scratch_.rim_sets.size());
    scratch_.rim_sets.push_back(rim);
    scratch_.rims[row * width_ + col] = rim;
    if (up) {
      Defer(random_.Next() >> 32, scratch_.rims_above[room.col], rim, {room.row - 1, room.col}, 0);
    }
    if (left)
      Defer(random_.Next() >> 32, scratch_.rims_left[row], rim, {room.row, room.col - 1}, 1);
    if (down) scratch_.rims_above[room.col] = rim;
    if (right) scratch_.rims_left[row] = rim;
  }

  void JoinTile() {
    const std::vector<uint32_t>& doors = scratch_.list;
    std::vector<uint32_t>& rims = scratch_.rims;  // At a set's root: any of its rooms on the rim.
    const auto width = static_cast<uint32_t>(width_);
    for (uint64_t place = 0; place < doors.size(); ++place) {
      const uint32_t index = doors[place] / 2;
      const uint32_t rightwards = doors[place] % 2;
      const uint32_t one = FindSet(scratch_.sets, index);
      const uint32_t other = FindSet(scratch_.sets, index + (rightwards != 0 ? 1 : width));
      if (one == other) continue;
      const Cell room = {corner_.row + index / width, corner_.col + index % width};
      if (rims[one] == kInland || rims[other] == kInland) {
        OpenDoor(room, rightwards);
      } else {
        Defer((place << 32) / doors.size(), rims[one], rims[other], room, rightwards);
      }
      scratch_.sets[std::max(one, other)] = std::min(one, other);
      rims[std::min(one, other)] = std::min(rims[one], rims[other]);
    }
  }

  void JoinDeferred() {
    std::sort(scratch_.deferred.begin(), scratch_.deferred.end(),
              [](const DeferredDoor& a, const DeferredDoor& b) {
                return std::tie(a.weight, a.door) < std::tie(b.weight, b.door);
              });
    for (const DeferredDoor& door : scratch_.deferred) {
      const uint32_t one = FindSet(scratch_.rim_sets, door.one);
      const uint32_t other = FindSet(scratch_.rim_sets, door.other);
      if (one == other) continue;
      scratch_.rim_sets[std::max(one, other)] = std::min(one, other);
      const int64_t index = door.door / 2;
      OpenDoor({index / lattice_.cols(), index % lattice_.cols()}, door.door % 2);
    }
  }

  void Defer(uint64_t weight, uint32_t one, uint32_t other, Cell room, uint32_t rightwards) {
    scratch_.deferred.push_back({static_cast<uint32_t>(weight), one, other,
                                 static_cast<uint32_t>(2 * lattice_.Index(room) + rightwards)});
  }

  void OpenDoor(Cell room, uint32_t rightwards) const {
    lattice_.OpenDoor(room, rightwards != 0 ? RoomLattice::kRight : RoomLattice::kDown);
  }

  RoomLattice lattice_;
  MazeRandom& random_;
  CarvingScratch& scratch_;
  Cell corner_;  // The first room of the tile in hand.
  int64_t height_ = 0;
  int64_t width_ = 0;
};

}  // namespace

void CarveKruskal(const Carving& carving) { TiledKruskal(carving).Run(); }

}  // namespace bitmaze

// Spanning trees that grow room by room. A room is in the tree once it is open, and two more bits
// for each room are all the other memory that grows with the area.
#include <bit>

#include "engine/generate/carving.h"

namespace bitmaze {
namespace {

// A number from 0 to 3 for each room, at first 0.
class RoomSides {
 public:
  RoomSides(const RoomLattice& lattice, std::vector<uint8_t>& memory) : lattice_(lattice) {
    memory.assign(lattice.count() / 4 + 1, 0);
    bytes_ = memory.data();
  }

  int Get(Cell room) const {
    const int64_t index = lattice_.Index(room);
    return (bytes_[index >> 2] >> (2 * (index & 3))) & 3;
  }
  void Set(Cell room, int side) {
    const int64_t index = lattice_.Index(room);
    const int64_t shift = 2 * (index & 3);
    bytes_[index >> 2] = static_cast<uint8_t>((bytes_[index >> 2] & ~(3 << shift)) | side << shift);
  }

 private:
  RoomLattice lattice_;
  uint8_t* bytes_;
};

// One bit for each side that has a room and passes the test.
template <class Test>
unsigned SidesWhere(const RoomLattice& lattice, Cell room, Test test) {
  const auto bit = [&](int side, bool inside) {
    return static_cast<unsigned>(inside && test(side)) << side;
  };
  return bit(RoomLattice::kDown, room.row + 1 < lattice.rows()) |
         bit(RoomLattice::kUp, room.row > 0) |
         bit(RoomLattice::kRight, room.col + 1 < lattice.cols()) |
         bit(RoomLattice::kLeft, room.col > 0);
}

unsigned SidesWithRoom(const RoomLattice& lattice, Cell room, bool open) {
  return SidesWhere(lattice, room, [&](int side) {
    return lattice.IsOpen(RoomLattice::Beside(room, side)) == open;
  });
}

int AnySide(unsigned sides, MazeRandom& random) {
  for (int64_t skip = random.Below(std::popcount(sides)); skip > 0; --skip) sides &= sides - 1;
  return std::countr_zero(sides);
}

Cell AnyRoom(const RoomLattice& lattice, MazeRandom& random) {
  const int64_t index = random.Below(lattice.count());
  return {index / lattice.cols(), index % lattice.cols()};
}

}  // namespace

void CarveBacktracker(const Carving& carving) {
  const RoomLattice lattice(carving.canvas);
  RoomSides way_back(lattice, carving.scratch.sides);
  Cell room = AnyRoom(lattice, carving.random);
  lattice.Open(room);
  for (int64_t left = lattice.count() - 1; left > 0;) {
    const unsigned unvisited = SidesWithRoom(lattice, room, /*open=*/false);
    if (unvisited == 0) {
      room = RoomLattice::Beside(room, way_back.Get(room));
      continue;
    }
    const int side = AnySide(unvisited, carving.random);
    lattice.OpenDoor(room, side);
    room = RoomLattice::Beside(room, side);
    lattice.Open(room);
    way_back.Set(room, side ^ 1);
    --left;
  }
}

void CarveBraid(const Carving& carving) {
  CarveBacktracker(carving);
  const RoomLattice lattice(carving.canvas);
  for (Cell room; room.row < lattice.rows(); ++room.row) {
    for (room.col = 0; room.col < lattice.cols(); ++room.col) {
      const unsigned doors =
          SidesWhere(lattice, room, [&](int side) { return lattice.HasDoor(room, side); });
      if (!std::has_single_bit(doors) || carving.random.Happens(carving.density)) continue;
      const unsigned walls = SidesWhere(lattice, room, [](int) { return true; }) & ~doors;
      lattice.OpenDoor(room, AnySide(walls, carving.random));
    }
  }
}

// A random room that touches the tree joins it through a random one of the rooms it touches.
void CarvePrim(const Carving& carving) {
  const RoomLattice lattice(carving.canvas);
  RoomSides listed(lattice, carving.scratch.sides);
  std::vector<uint32_t>& frontier = carving.scratch.list;
  const auto join = [&](Cell room) {
    lattice.Open(room);
    listed.Set(room, 1);
    for (int side = 0; side < 4; ++side) {
      const Cell next = RoomLattice::Beside(room, side);
      if (!lattice.Contains(next) || listed.Get(next) != 0) continue;
      listed.Set(next, 1);
      frontier.push_back(static_cast<uint32_t>(lattice.Index(next)));
    }
  };
  frontier.clear();
  join(AnyRoom(lattice, carving.random));
  while (!frontier.empty()) {
    uint32_t& chosen = frontier[carving.random.Below(std::ssize(frontier))];
    const Cell room = {chosen / lattice.cols(), chosen % lattice.cols()};
    chosen = frontier.back();
    frontier.pop_back();
    lattice.OpenDoor(room, AnySide(SidesWithRoom(lattice, room, /*open=*/true), carving.random));
    join(room);
  }
}

// Loop-erased random walks make every spanning tree equally likely, whatever the root; the middle
// is the quickest one. Keeping only the last way out of each room is what erases the loops.
void CarveWilson(const Carving& carving) {
  const RoomLattice lattice(carving.canvas);
  RoomSides way_out(lattice, carving.scratch.sides);
  lattice.Open({lattice.rows() / 2, lattice.cols() / 2});
  uint64_t draws = 0;
  int draws_left = 0;
  for (Cell first; first.row < lattice.rows(); ++first.row) {
    for (first.col = 0; first.col < lattice.cols(); ++first.col) {
      for (Cell room = first; !lattice.IsOpen(room); draws >>= 2, --draws_left) {
        if (draws_left == 0) {
          draws = carving.random.Next();
          draws_left = 32;
        }
        const int side = static_cast<int>(draws & 3);
        const Cell next = RoomLattice::Beside(room, side);
        if (!lattice.Contains(next)) continue;
        way_out.Set(room, side);
        room = next;
      }
      for (Cell room = first; !lattice.IsOpen(room);) {
        const int side = way_out.Get(room);
        lattice.Open(room);
        lattice.OpenDoor(room, side);
        room = RoomLattice::Beside(room, side);
      }
    }
  }
}

}  // namespace bitmaze

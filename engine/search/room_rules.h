// The searches that the room queue runs. See room_queue.h.
#pragma once

#include <cstdint>

#include "engine/search/room_queue.h"

namespace bitmaze {

// Four moves. An entry's kind is the side that it came from, or kStay, plus 5 times its level
// modulo 3. The first to enter a node replaces its doors with that side, and others of the same
// level add theirs, so that a node ends as the set of steps that lead nearer.
const RoomRule& NearerStepsRule();

// Eight moves on a lattice whose rooms are all open. An entry's kind is the door of its room that
// it stands in, or kStay for the room itself. A turn cuts the corner in one move, and going
// straight takes two, by way of the room. A room keeps the doors that nobody has taken.
const RoomRule& DoorwaysRule();

// Breaking closed doors. An entry's kind is the side that it came from, or kStay, plus 5 times the
// breaks in hand. A room's state is the most that it has been entered with, plus one.
const RoomRule& BreaksRule();
inline constexpr int kMostBreaksInHand = 2;
constexpr int KindWithBreaks(int side, int in_hand) { return side + 5 * in_hand; }

// The least sum of `near` at one place and `far` at the same place, or at one beside it and plus
// one. -1 stands for none, in the result too.
int64_t LeastSum(const uint32_t* near, const uint32_t* far, int64_t count, int64_t pitch);

// Sets a bit of `bits` for each of the `count` levels that is not -1. Up to 63 more are read.
void LevelsToBits(const uint32_t* levels, int64_t count, uint64_t* bits);

}  // namespace bitmaze

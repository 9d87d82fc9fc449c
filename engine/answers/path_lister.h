#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string_view>
#include <vector>

#include "engine/answers/path_kind.h"
#include "engine/answers/shortest_paths.h"
#include "engine/answers/simple_paths.h"
#include "engine/record.h"
#include "engine/rules/guide.h"

namespace bitmaze {

// Why this query's paths cannot be listed; empty if they can.
std::string_view WhyNotListed(const Query& query, PathKind kind);

// Goes through the paths of one record at a time. It holds scratch memory, so each thread needs its
// own. A record must outlive its list, and be neither refused nor one that WhyNotListed names.
class PathLister {
 public:
  PathLister(const Order& order, const Limits& limits) : order_(order), guide_(order, limits) {}

  // Every path once: by start, and then in order of moves. Throws LimitReached.
  void Begin(const Record& record, PathKind kind);
  // Shortest paths without end, drawn uniformly and independently. They depend only on the record,
  // the order and these two numbers. Throws LimitReached.
  void BeginDraws(const Record& record, uint64_t seed, uint64_t ordinal);

  // False if there is no more.
  bool Next();

  Cell start() const;
  // Raster steps; they last until the next call of Next.
  std::span<const Step> path() const;

 private:
  enum class Mode : uint8_t { kNothing, kShortest, kDraws, kSimple, kSimpleLegs };

  bool NextPairOfLegs();

  Order order_;
  Mode mode_ = Mode::kNothing;
  Guide guide_;
  KernelRunner runner_{"auto"};
  ShortestPaths shortest_;
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded for each record.
  SimplePaths first_leg_, second_leg_;
  bool has_first_leg_ = false;
  std::vector<Step> both_legs_;
};

}  // namespace bitmaze

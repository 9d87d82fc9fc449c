// What colours mean, in image files and in arrays of colour channels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

struct Colour {
  int red = 0;  // From 0 to 255.
  int green = 0;
  int blue = 0;
};

// A dark grey is a wall and a light one is open; red and green are the ends, and blue is the path.
// Any other colour has no role, nor has a middling grey without --threshold.
class ColourRules {
 public:
  explicit ColourRules(const Settings& settings);

  std::optional<Symbol::Role> RoleOf(Colour colour) const;
  // For the summary.
  std::string Describe() const;
  bool has_light_walls() const { return has_light_walls_; }

 private:
  int dark_below_;
  int light_from_;
  bool has_light_walls_;
  bool red_starts_;
};

void RejectColour(Colour colour, Cell cell, RecordBuilder& builder);

// Passes the marks of one record to its builder. A picture can be all marks and compress to
// nothing, so their number is limited.
class Marks {
 public:
  explicit Marks(RecordBuilder& builder) : builder_(builder) {}

  // Ignores walls and plain open cells.
  void Add(Symbol::Role role, Cell cell);

 private:
  RecordBuilder& builder_;
  int64_t count_ = 0;
};

}  // namespace bitmaze

// Decides, from the start of a document, how its mazes are arranged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/formats/json/framing.h"
#include "io/formats/json/window.h"
#include "io/read/settings.h"

namespace bitmaze {

// A list whose items are mazes or records.
struct MazeList {
  size_t first = 0;   // Its first item.
  int64_t depth = 0;  // Brackets that are open there.
  bool in_object = false;
  bool named = false;  // --field chose it.
  std::string field;   // What is left of --field for its records.
};

// The list of mazes that the value at `at` is, or that it holds if it is an object and not itself
// a record. Throws BadInput where it is not plain which list is meant.
std::optional<MazeList> FindMazeList(Window& text, size_t at, const Settings& settings);

// Throws BadInput if the members that follow a list, from `at`, put its meaning in doubt.
void CheckMembersAfter(Window& text, size_t at, const MazeList& list, const Settings& settings);

struct JsonLayout {
  enum class Kind : uint8_t {
    kValues,    // One value after another: JSON Lines, or a single maze.
    kList,      // One list of any length, whose items are read one by one.
    kRowLines,  // A list of cells on each line, with empty lines between mazes.
  };
  Kind kind = Kind::kValues;
  size_t first = 0;     // The first record.
  bool titled = false;  // Values have titles above them; in JSON Lines those are broken lines.
  Boundary boundary;
  std::string first_key;  // Of the first record, with its quotes, if that is an object.
  MazeList list;
};

// Throws BadInput.
JsonLayout FindJsonLayout(Window& text, const Settings& settings);

bool LooksLikeJson(std::string_view head);
// Whether some object in the text has this key.
bool MentionsKey(std::string_view head, std::string_view key);

}  // namespace bitmaze

// Decides, from the start of a document, how its mazes are arranged. A name beats a shape: an
// object with a maze's key is a record. In any other, the list of mazes is what --field names, else
// "mazes", else its only one.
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
  size_t start = 0;
  int64_t objects = 0;      // Around it.
  bool named = false;       // By --field, or as "mazes".
  std::string field;        // What is left of --field for its records.
  std::string shared = {};  // The members beside it that hold for each record, as an object.
};

// The list of mazes that the value at `at` is or holds. Throws BadInput where it is not plain which
// list is meant.
std::optional<MazeList> FindMazeList(Window& text, size_t at, const Settings& settings);

// Throws BadInput if the members that follow a long list, from `at`, put its meaning in doubt.
void CheckMembersAfter(Window& text, size_t at, const MazeList& list, const Settings& settings);

struct JsonLayout {
  enum class Kind : uint8_t {
    kValues,    // One value after another: JSON Lines, pasted lists, or a single maze.
    kList,      // One list of any length, whose items are read one by one.
    kRowLines,  // A list of cells on each line, with empty lines between mazes.
  };
  Kind kind = Kind::kValues;
  size_t first = 0;                   // The first record.
  std::optional<size_t> line_indent;  // Set for JSON Lines.
  MazeList list;
  bool list_is_in_call = false;  // As in array([...]).
  bool has_cells_apart = false;
  // How the first record begins, and so how others probably do.
  Opening opening;
  std::string first_key;
};

// Throws BadInput.
JsonLayout FindJsonLayout(Window& text, const Settings& settings);

bool LooksLikeJson(std::string_view head);
// Whether some object in the text has this key.
bool MentionsKey(std::string_view head, std::string_view key);

}  // namespace bitmaze

// A fault in one maze is a value, in its Record or Result. These exceptions end more than that.
#pragma once

#include <stdexcept>

namespace bitmaze {

// The options make no sense. Exit 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// An input cannot be opened, or the output cannot be written. Exit 2.
struct FileError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The rest of one input cannot be read. It becomes one `invalid` row, after the rows before it;
// the text is the cause, without the file's name.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A stated limit stopped the work on one maze, or the reading of one input. It becomes a `limit`
// row; the text names the option that raises the limit.
struct LimitReached : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace bitmaze

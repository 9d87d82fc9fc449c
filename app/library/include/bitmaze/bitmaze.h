// The public interface of the bitmaze library. Nothing outside this folder is stable.
//
// Options and columns have the names and meanings that they have in `bitmaze solve`. A bad maze is
// a row with the status "invalid". Bad options throw std::invalid_argument, and an input that
// cannot be opened throws std::runtime_error. Any thread may call any function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)

namespace bitmaze {
inline namespace v1 {

// Names without their dashes, and values: {{"preset", "gfg"}, {"columns", "+path"}}.
// A flag has an empty value.
using Arguments = std::vector<std::pair<std::string, std::string>>;

// One row for each maze, in input order. Copies share the rows, which never change.
// An unknown column or row throws std::out_of_range, and the wrong type std::invalid_argument.
class Solutions {
 public:
  struct Rows;
  explicit Solutions(std::shared_ptr<const Rows> rows);

  std::size_t size() const;
  std::vector<std::string> columns() const;

  // Each is empty where the CSV field would be. A kept truth value is the integer 0 or 1.
  std::optional<std::int64_t> Integer(std::string_view column, std::size_t row) const;
  // For octile costs, and any integer column.
  std::optional<double> Real(std::string_view column, std::size_t row) const;
  // For any column, such as a count too large for an integer.
  std::string Text(std::string_view column, std::size_t row) const;

 private:
  std::shared_ptr<const Rows> rows_;
};

// Files, folders and archives.
Solutions SolveFiles(const std::vector<std::string>& paths, const Arguments& arguments = {});

// What a file of mazes would hold, in any format.
Solutions SolveText(std::string_view content, const Arguments& arguments = {});

// Grids of one size, one after another and row by row, read in place: 0 is open and 1 is a wall.
Solutions SolveGrids(std::span<const std::uint8_t> cells, std::int64_t rows, std::int64_t cols,
                     const Arguments& arguments = {});

// Such as "0.1.0".
std::string_view LibraryVersion();

}  // namespace v1
}  // namespace bitmaze

#pragma GCC visibility pop

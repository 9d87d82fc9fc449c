#include "io/formats/text/drawn_path.h"

#include <vector>

#include "io/formats/text/lines.h"

namespace bitmaze {

bool HasDrawnPath(std::string_view head) {
  if (head.find('X') == std::string_view::npos) return false;
  std::vector<std::string_view> rows;
  for (size_t end = head.find('\n'); end != std::string_view::npos; end = head.find('\n')) {
    const std::string_view line = WithoutLineEnd(head.substr(0, end));
    head.remove_prefix(end + 1);
    const bool is_row = !line.empty() && line.find_first_not_of("# SEX") == std::string_view::npos;
    if (!rows.empty() && (!is_row || line.size() != rows[0].size())) break;
    if (is_row) rows.push_back(line);
  }
  if (rows.size() < 2 || rows[0].size() % 2 == 0 ||
      rows[0].find_first_not_of('#') != std::string_view::npos) {
    return false;
  }
  const auto on_path = [&](size_t row, size_t col) {
    return row < rows.size() && rows[row][col] != '#' && rows[row][col] != ' ' ? 1 : 0;
  };
  bool has_path = false;
  for (size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].front() != '#' || rows[row].back() != '#') return false;
    for (size_t col = 1; col + 1 < rows[row].size(); ++col) {
      const char symbol = rows[row][col];
      if (row % 2 == col % 2 && (symbol == '#') != (row % 2 == 0)) return false;
      if (symbol != 'X' || (row + 1 == rows.size() && row % 2 == 0)) continue;
      const int neighbours = on_path(row - 1, col) + on_path(row + 1, col) + on_path(row, col - 1) +
                             on_path(row, col + 1);
      if (neighbours != 2 && row + 1 < rows.size()) return false;
      has_path = true;
    }
  }
  return has_path;
}

}  // namespace bitmaze

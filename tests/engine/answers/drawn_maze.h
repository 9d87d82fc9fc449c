#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/answers/solver.h"
#include "engine/record.h"

namespace bitmaze {

using Picture = std::vector<std::string>;

// A record from a picture: # is a wall, @ a start, $ a goal, * a lever, a to f are keys and A to F
// their doors. The lists may be changed before record() is called.
struct DrawnMaze {
  explicit DrawnMaze(Picture drawn, Rules given = {}, int32_t given_scale = 1)
      : picture(std::move(drawn)), rules(given), scale(given_scale) {
    const int64_t stride = WordsPerRow(cols());
    words.assign(kSlackWords + rows() * stride + kSlackWords, ~uint64_t{0});
    std::fill_n(&words[kSlackWords], rows() * stride, 0);
    for (int64_t row = 0; row < rows(); ++row) {
      for (int64_t col = 0; col < cols(); ++col) {
        const char symbol = picture[row][col];
        if (symbol != '#') SetBit(&words[kSlackWords + row * stride], col);
        if (symbol == '@') starts.push_back({row, col});
        if (symbol == '$') goals.push_back({row, col});
        if (symbol == '*') levers.push_back({row, col});
        if (symbol >= 'a' && symbol <= 'f') keys.push_back({{row, col}, symbol - 'a'});
        if (symbol >= 'A' && symbol <= 'F') doors.push_back({{row, col}, symbol - 'A'});
      }
    }
  }

  int64_t rows() const { return std::ssize(picture); }
  int64_t cols() const { return std::ssize(picture[0]); }
  Record record() const {
    return {.grid = {&words[kSlackWords], rows(), cols(), scale},
            .query = {starts, goals, levers, keys, doors, rules}};
  }

  Result Solve(const SolveOptions& options, Arena& arena) const {
    const Record one = record();
    Result result;
    Solver(options).Solve({&one, 1}, {&result, 1}, arena);
    return result;
  }

  static constexpr int64_t kSlackWords = 8;
  Picture picture;
  Rules rules;
  int32_t scale;
  std::vector<uint64_t> words;
  std::vector<Cell> starts, goals, levers;
  std::vector<Lettered> keys, doors;
};

// From corner to corner.
inline DrawnMaze OpenField(int rows, int cols, Rules rules = {}) {
  Picture picture(rows, std::string(cols, '.'));
  picture.front().front() = '@';
  picture.back().back() = '$';
  return DrawnMaze(picture, rules);
}

// Diagonals are the digits of a keypad.
inline std::string Spell(std::span<const Step> steps) {
  std::string letters;
  for (const Step step : steps) letters += "DLRU1379"[static_cast<int>(step)];
  return letters;
}

}  // namespace bitmaze

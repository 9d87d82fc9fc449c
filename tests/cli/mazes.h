// Inputs for tests of the program.
#pragma once

#include <random>
#include <string>

namespace bitmaze {

// Seeded text mazes of mixed sizes. Every 97th is ragged, and some have no route.
inline std::string MixedMazes(int count, unsigned seed = 1) {
  std::minstd_rand random(seed);
  std::string text;
  for (int maze = 0; maze < count; ++maze) {
    const size_t rows = 2 + random() % 9;
    const size_t cols = 2 + random() % 9;
    const size_t first = text.size();
    for (size_t row = 0; row < rows; ++row) {
      for (size_t col = 0; col < cols; ++col) text += random() % 4 == 0 ? '#' : '.';
      text += '\n';
    }
    text[first] = 'S';
    text[text.size() - 2] = 'G';
    text += maze % 97 == 96 ? ".\n\n" : "\n";
  }
  return text;
}

inline std::string Repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

// Every default column but the two that vary from run to run.
inline const std::string kSteady = " --columns source,index,rows,cols,status,length";

}  // namespace bitmaze

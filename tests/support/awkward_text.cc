#include "tests/support/awkward_text.h"

#include <random>

#include "engine/cat.h"

namespace bitmaze {

std::string AwkwardText(uint32_t seed, size_t size) {
  enum Habit { kPlain, kTiny, kLarge, kSizeLines, kHeadings, kSpacesBetween, kBroken, kHabits };
  std::mt19937 random(seed);
  std::string noise(4096, '0');
  for (char& cell : noise) cell = random() % 4 == 0 ? '1' : '0';
  std::string text = "All my mazes\n\n";
  for (uint32_t stretch = seed; text.size() < size; ++stretch) {
    const auto habit = static_cast<Habit>(stretch % kHabits);
    const size_t end = text.size() + random() % (size / (habit == kTiny ? 100 : 4));
    while (text.size() < end) {
      const size_t most = habit == kTiny ? 2 : habit == kLarge ? 900 : 60;
      const size_t rows = 1 + random() % most;
      const size_t cols = 1 + random() % most;
      if (habit == kSizeLines) text += Cat(rows, " ", cols, "\n");
      if (habit == kHeadings) text += Cat("Maze ", text.size(), "\n\n");
      for (size_t row = 0; row < rows; ++row) text.append(noise, random() % 2048, cols) += '\n';
      if (habit == kBroken) text[text.size() - 2 - random() % cols] = "?\n 0"[random() % 4];
      text += habit == kSizeLines ? "" : habit == kSpacesBetween ? " \n" : "\n";
    }
  }
  return text;
}

}  // namespace bitmaze

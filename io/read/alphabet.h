#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "io/read/settings.h"

namespace bitmaze {

struct Symbol {
  enum class Role : uint8_t { kOpen, kWall, kStart, kGoal, kLever, kKey, kDoor, kPainted };
  Role role = Role::kOpen;
  uint8_t families = 0;  // A bit for each family that has it; 0 for an unknown symbol.
  uint8_t letter = 0;    // Of a key or a door.
  bool named = false;    // False where it only falls under "every other symbol".
};

// What each character means under some settings. Without --wall and --open there are five families
// of symbols (0/1, O/X, ./#, space/#, space/block), and a maze must keep to one of them.
class Alphabet {
 public:
  static constexpr uint8_t kAnyFamily = 0x1f;
  static constexpr uint8_t kDigits = 0x01;

  // Throws UsageError where the settings give one symbol two meanings.
  explicit Alphabet(const Settings& settings);

  const Symbol& Of(char32_t character) const {
    return character < ascii_.size() ? ascii_[character] : OfWide(character);
  }
  const Symbol& OfByte(char byte) const { return bytes_[static_cast<uint8_t>(byte)]; }
  // Whether --wall or --open, from the user or from the format, replaced the five families.
  bool is_custom() const { return custom_; }
  // For an open symbol, a wall symbol that narrows the families no further, and the reverse; or 0.
  char PartnerOf(char byte) const { return partners_[byte & 0x7f]; }

 private:
  const Symbol& OfWide(char32_t character) const;
  void Define(char32_t character, Symbol symbol);
  void DefineFamilies();
  void DefineUsualMarks(const Settings& settings);
  void DefineGiven(const Settings& settings);
  void FillByteTables();

  std::array<Symbol, 128> ascii_;
  std::array<Symbol, 256> bytes_;  // Unknown for the bytes that the vector path leaves alone.
  std::array<char, 128> partners_{};
  std::vector<std::pair<char32_t, Symbol>> wide_;
  Symbol other_;
  bool custom_ = false;
};

// For the summary: "0 open, 1 wall".
std::string DescribeSymbols(const Settings& settings);

}  // namespace bitmaze

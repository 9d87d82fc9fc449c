#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/read/settings.h"

namespace bitmaze {

struct alignas(8) Symbol {
  enum class Role : uint8_t { kOpen, kWall, kStart, kGoal, kLever, kKey, kDoor, kPainted };
  Role role = Role::kOpen;
  uint8_t families = 0;  // A bit for each family that has it; 0 for an unknown symbol.
  uint8_t letter = 0;    // Of a key or a door.
  bool named = false;    // False for one that may only be the opposite of a lone --wall or --open.
  bool spare = false;    // A, B or F, which is an end in a maze that lacks the usual marks.
  bool is_free = false;  // It fits every maze, and says nothing of the maze's other symbols.
};

// What each character means under some settings. Without --wall and --open there are families of
// symbols, such as 0/1 and ./#, and a maze must keep to one of them.
//
// A cell that holds a number is one character too: its digit, or one from the private use planes.
class Alphabet {
 public:
  static constexpr uint8_t kAnyFamily = 0xff;
  static constexpr uint8_t kDigits = 0x01;
  static constexpr uint8_t kSpaceAndHash = 0x08;
  static constexpr uint8_t kMinusOne = 0x40;  // -1 or inf, and one other number.

  // Throws UsageError where the settings give one symbol two meanings.
  explicit Alphabet(const Settings& settings);

  const Symbol& Of(char32_t character) const {
    return character < ascii_.size() ? ascii_[character] : OfWide(character);
  }
  // Unknown for the bytes that the vector path leaves alone.
  const Symbol& OfByte(char byte) const { return bytes_[static_cast<uint8_t>(byte)]; }
  // Whether --wall or --open, from the user or from the format, replaced the families.
  bool is_custom() const { return custom_; }
  // Whether only one of the two is given.
  bool is_lone() const { return other_.families != 0; }
  // Whether a number is among the symbols that they give.
  bool names_number() const { return names_number_; }
  bool names_space() const { return custom_ && ascii_[' '].named; }

  // Appends the character of a cell that holds this number. False if no maze can have it.
  bool AppendNumber(double number, std::string& row) const;
  static bool IsNumber(char32_t character);
  // The number that such a character stands for, as text.
  std::string NumberText(char32_t character) const;

 private:
  const Symbol& OfWide(char32_t character) const;
  std::optional<char32_t> CharacterOf(double number) const;
  std::vector<char32_t> CharactersIn(std::string_view symbols);
  void Define(char32_t character, Symbol symbol);
  void DefineFamilies();
  void DefineUsualMarks(const Settings& settings);
  void DefineGiven(const Settings& settings);
  void FillByteTable();

  std::array<Symbol, 128> ascii_;
  std::array<Symbol, 256> bytes_;
  std::vector<std::pair<char32_t, Symbol>> wide_;
  std::vector<double> rare_numbers_;  // Named ones that have no character of their own.
  Symbol other_;
  bool custom_ = false;
  bool names_number_ = false;
};

constexpr char32_t OtherCase(char32_t code) {
  return (code | 0x20) >= 'a' && (code | 0x20) <= 'z' ? code ^ 0x20 : code;
}

// The number that a cell spells, such as 255, -1, 1.0, inf or True.
std::optional<double> CellNumber(std::string_view text);

// The numbers that the value of --wall or a like option names: 100, 1,2, or the digits in "#1".
std::vector<double> NumbersNamedBy(const std::optional<std::string>& symbols);

// For the summary: "0 open, 1 wall".
std::string DescribeSymbols(const Settings& settings);

}  // namespace bitmaze

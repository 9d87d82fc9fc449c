// A record may be spread over several arrays: a maze in one, its goal or its answer in another.
// They are joined into one stream, in which a record is one stretch of bytes like any other.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/formats/numpy/npy_array.h"
#include "io/read/bytes/bytes.h"
#include "io/read/cursor.h"
#include "io/read/settings.h"

namespace bitmaze {

// Reads an array's elements in order. Throws BadInput, whose text has the array's name.
class ArrayCursor {
 public:
  ArrayCursor(std::string name, NpyArray array);

  // They last until the next call.
  std::string_view Take(int64_t elements);
  double TakeNumber() { return ReadNumber(array_.type, Take(1).data()); }
  // Reads past the last element, which is where a wrong checksum shows.
  void Finish();

  const NpyArray& array() const { return array_; }
  // In one step along the first axis.
  int64_t item_elements() const { return item_elements_; }

 private:
  std::string_view Peek(size_t size);

  std::string name_;
  NpyArray array_;
  int64_t item_elements_ = 1;
  std::unique_ptr<Cursor> cursor_ = std::make_unique<Cursor>();
};

// A stream that is made one record at a time.
class RecordStream : public Stream {
 public:
  size_t Read(char* out, size_t size) final;

 protected:
  // Appends the next record; false at the end. If it throws, what it appended is dropped.
  virtual bool AppendRecord(std::string& out) = 0;

 private:
  std::string made_;
  size_t taken_ = 0;
  bool ended_ = false;
  std::exception_ptr damage_;
};

// Throws LimitReached if a record that must be whole in memory is too large.
void CheckWholeRecord(int64_t bytes, const Settings& settings);

// For each group in turn, item 0 of each of its arrays, then item 1 of each, and so on.
std::shared_ptr<Bytes> JoinArrays(std::vector<std::vector<ArrayCursor>> groups);

}  // namespace bitmaze

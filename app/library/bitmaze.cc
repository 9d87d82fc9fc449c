#include "bitmaze/bitmaze.h"

#include <bit>
#include <charconv>
#include <stdexcept>

#include "absl/strings/str_format.h"
#include "app/jobs/memory/run_to_table.h"
#include "app/jobs/solve_job.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {

struct Solutions::Rows {
  const TableColumn& Find(std::string_view name, size_t row) const {
    if (row >= table.size()) throw std::out_of_range(Cat("no row ", row, " among ", table.size()));
    for (const TableColumn& column : table.columns) {
      if (column.name == name) return column;
    }
    throw std::out_of_range(Cat("no column '", name, "'; the option \"columns\" chooses them"));
  }

  Table table;
};

namespace {

using Kind = TableColumn::Kind;

[[noreturn]] void RejectType(std::string_view column, std::string_view type) {
  throw std::invalid_argument(Cat("the column '", column, "' does not hold ", type));
}

Solutions SolveInputs(Inputs inputs, const Arguments& arguments) {
  try {
    JobSpec spec;
    spec.inputs = std::move(inputs);
    spec.values = arguments;
    SolveJob job;
    return Solutions(std::make_shared<Solutions::Rows>(Solutions::Rows{RunToTable(spec, job)}));
  } catch (const UsageError& error) {
    throw std::invalid_argument(error.what());
  } catch (const FileError& error) {
    throw std::runtime_error(error.what());
  }
}

}  // namespace

inline namespace v1 {

Solutions::Solutions(std::shared_ptr<const Rows> rows) : rows_(std::move(rows)) {}

size_t Solutions::size() const { return rows_->table.size(); }

std::vector<std::string> Solutions::columns() const {
  std::vector<std::string> names;
  for (const TableColumn& column : rows_->table.columns) names.push_back(column.name);
  return names;
}

std::optional<int64_t> Solutions::Integer(std::string_view column, size_t row) const {
  const TableColumn& found = rows_->Find(column, row);
  int64_t value = found.values[row];
  if (found.kind == Kind::kCount) {
    const std::string_view digits = found.Word(value);
    if (digits.empty()) return std::nullopt;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) {
      throw std::out_of_range(Cat(column, " has ", digits.size(), " digits; read it as text"));
    }
  } else if (found.kind != Kind::kInteger && found.kind != Kind::kBoolean) {
    RejectType(column, "integers");
  }
  return value == TableColumn::kMissing ? std::nullopt : std::optional(value);
}

std::optional<double> Solutions::Real(std::string_view column, size_t row) const {
  const TableColumn& found = rows_->Find(column, row);
  if (found.HoldsWords()) RejectType(column, "reals");
  const int64_t value = found.values[row];
  if (value == TableColumn::kMissing) return std::nullopt;
  return found.kind == Kind::kReal ? std::bit_cast<double>(value) : static_cast<double>(value);
}

std::string Solutions::Text(std::string_view column, size_t row) const {
  const TableColumn& found = rows_->Find(column, row);
  const int64_t value = found.values[row];
  if (found.HoldsWords()) return std::string(found.Word(value));
  if (value == TableColumn::kMissing) return "";
  if (found.kind == Kind::kInteger) return Cat(value);
  if (found.kind == Kind::kBoolean) return value != 0 ? "true" : "false";
  const auto real = std::bit_cast<double>(value);
  if (found.field.empty()) return real < 0 ? "-1" : absl::StrFormat("%.8f", real);
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), real).ptr};
}

Solutions SolveFiles(const std::vector<std::string>& paths, const Arguments& arguments) {
  return SolveInputs({.paths = paths}, arguments);
}

Solutions SolveText(std::string_view content, const Arguments& arguments) {
  return SolveInputs({.texts = {content}}, arguments);
}

Solutions SolveGrids(std::span<const uint8_t> cells, int64_t rows, int64_t cols,
                     const Arguments& arguments) {
  const int64_t size = std::ssize(cells);
  if (rows <= 0 || cols <= 0 || rows > INT32_MAX || cols > INT32_MAX || size % (rows * cols) != 0) {
    throw std::invalid_argument(Cat(size, " cells are not whole grids of ", rows, "x", cols));
  }
  const auto* const data = reinterpret_cast<const char*>(cells.data());
  const auto stack = ArrayView::InCOrder(data, ElementType(), {size / (rows * cols), rows, cols});
  return SolveInputs({.arrays = {stack}}, arguments);
}

std::string_view LibraryVersion() { return BITMAZE_VERSION; }

}  // namespace v1
}  // namespace bitmaze

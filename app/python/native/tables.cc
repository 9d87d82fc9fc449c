#include "app/python/native/tables.h"

#include <exception>
#include <functional>
#include <string>
#include <utility>

#include "app/python/native/arrow_rows.h"
#include "app/python/native/convert.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

// Reads what bitmaze._tables.batches yields: an Arrow batch's capsules, JSON Lines as bytes, or the
// cause of damage as a string.
class BatchStream : public Stream {
 public:
  // `source` is called with the GIL, and gives what that function reads.
  BatchStream(const std::function<nb::object(BatchStream&)>& source, const Settings& settings,
              nb::handle types, bool has_threads) {
    const Keeping& keep = settings.keep;
    WithGil([&] {
      nb::list named;
      named.append(ToStr(settings.field));
      named.append(ToStr(settings.answer_field));
      for (const std::string& name : keep.names) named.append(ToStr(name));
      batches_ = nb::module_::import_("bitmaze._tables")
                     .attr("batches")(source(*this), named, keep.all, keep.names_suffice, types,
                                      has_threads);
    });
  }

  ~BatchStream() override {
    WithGil([&] {
      batch_.reset();
      batches_.reset();
    });
  }

  size_t Read(char* out, size_t size) override {
    while (unread_.empty()) {
      if (row_ < rows_) {
        SpellRows();
      } else if (!NextBatch()) {
        return 0;
      }
    }
    size = unread_.copy(out, size);
    unread_.remove_prefix(size);
    return size;
  }

  // The file's size, and a function that reads it. Its faults go round pyarrow, which would take
  // them for damage.
  nb::object Lend(const std::shared_ptr<Bytes>& file) {
    const auto read = [this, file](int64_t offset, size_t size) {
      std::string bytes(size, '\0');
      try {
        bytes.resize(WithoutGil([&] { return file->Read(offset, bytes.data(), size); }));
      } catch (const std::runtime_error&) {
        file_fault_ = std::current_exception();
        bytes.clear();
      }
      return nb::bytes(bytes.data(), bytes.size());
    };
    return nb::make_tuple(file->size().value_or(0), nb::cpp_function(read));
  }

 private:
  // A few at a time, so that the text stays in the cache.
  void SpellRows() {
    constexpr size_t kPieceBytes = 32 << 10;
    text_.Clear();
    for (; row_ < rows_ && text_.size() < kPieceBytes; ++row_) {
      speller_->Append(row_, text_);
      text_.Append('\n');
    }
    unread_ = text_.view();
  }

  bool NextBatch() {
    WithGil([&] {
      batch_.reset();
      batch_ = nb::steal(PyIter_Next(batches_.ptr()));
      if (PyErr_Occurred() != nullptr) throw nb::python_error();
      if (file_fault_) std::rethrow_exception(file_fault_);
      if (!batch_.is_valid()) return;
      if (nb::isinstance<nb::str>(batch_)) throw BadInput(nb::str(batch_).c_str());
      if (nb::isinstance<nb::bytes>(batch_)) {
        const auto lines = nb::borrow<nb::bytes>(batch_);
        unread_ = {lines.c_str(), lines.size()};
        return;
      }
      const auto& array = Unwrapped<ArrowArray>(batch_[1], "arrow_array");
      speller_ = ArrowSpeller::Of(Unwrapped<ArrowSchema>(batch_[0], "arrow_schema"), array);
      row_ = 0;
      rows_ = array.length;
    });
    return batch_.is_valid();
  }

  template <class T>
  static const T& Unwrapped(const nb::object& capsule, const char* name) {
    const void* const content = PyCapsule_GetPointer(capsule.ptr(), name);
    if (content == nullptr) throw nb::python_error();
    return *static_cast<const T*>(content);
  }

  nb::object batches_;
  nb::object batch_;
  std::exception_ptr file_fault_;
  std::unique_ptr<ArrowSpeller> speller_;
  int64_t row_ = 0;
  int64_t rows_ = 0;
  TextBuffer text_;
  std::string_view unread_;
};

}  // namespace

std::shared_ptr<Bytes> PythonTables::RowsOfFile(std::shared_ptr<Bytes> file,
                                                const Settings& settings) const {
  const auto source = [&](BatchStream& stream) { return stream.Lend(file); };
  return WindowOn(std::make_unique<BatchStream>(source, settings, types_, threads_ != 1));
}

std::shared_ptr<Bytes> PythonTables::RowsOf(nb::handle table, const Settings& settings) const {
  const auto source = [&](BatchStream& /*stream*/) { return nb::borrow(table); };
  return WindowOn(std::make_unique<BatchStream>(source, settings, types_, threads_ != 1));
}

}  // namespace bitmaze

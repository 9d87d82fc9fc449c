// The functions behind the package; bitmaze/_native.pyi gives their types.
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

#include "app/jobs/grading/check_job.h"
#include "app/jobs/grading/reward.h"
#include "app/jobs/memory/run_to_table.h"
#include "app/jobs/paths_job.h"
#include "app/jobs/profile/profile_plan.h"
#include "app/jobs/profile/table.h"
#include "app/jobs/show.h"
#include "app/jobs/solve_job.h"
#include "app/python/native/cluster.h"
#include "app/python/native/convert.h"
#include "app/python/native/prepared_map.h"
#include "app/python/native/stacks.h"
#include "engine/errors.h"
#include "engine/search/simd.h"
#include "io/formats/records/field_names.h"
#include "io/write/summary.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/string.h"

namespace bitmaze {
namespace {

// The message ends with the system's reason, which picks the subclass of OSError.
PyObject* ClassOfFileError(std::string_view message) {
  if (message.ends_with(std::strerror(ENOENT))) return PyExc_FileNotFoundError;
  if (message.ends_with(std::strerror(EACCES))) return PyExc_PermissionError;
  return PyExc_OSError;
}

void Translate(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](PyObject* type, const std::exception& error) {
    PyErr_SetObject(type, ToStr(error.what()).ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const Interrupted&) {
    return;  // The signal handler's exception is set.
  } catch (const UnknownKeyword& error) {
    raise(PyExc_TypeError, error);
  } catch (const FileError& error) {
    raise(ClassOfFileError(error.what()), error);
  } catch (const UsageError& error) {
    raise(PyExc_ValueError, error);
  } catch (const BadInput& error) {
    raise(PyExc_ValueError, error);
  }
}

nb::tuple RowsOf(RowJob& job, nb::handle input, const nb::list& keywords) {
  PythonSpec spec(input, keywords);
  return ToTuple(WithoutGil([&] { return RunToTable(spec, job); }), spec.arrow_types());
}

template <class SomeJob>
nb::tuple TableFunction(nb::handle input, const nb::list& keywords) {
  SomeJob job;
  return RowsOf(job, input, keywords);
}

nb::tuple CheckFunction(nb::handle input, const nb::list& keywords,
                        const std::optional<nb::bytes>& answers) {
  CheckJob job(answers ? BytesInMemory({answers->c_str(), answers->size()}) : nullptr);
  return RowsOf(job, input, keywords);
}

nb::object RewardFunction(nb::handle input, const nb::list& keywords, const nb::list& completions) {
  PythonSpec spec(input, keywords);
  std::vector<std::string_view> replies;
  std::vector<nb::bytes> mended;  // Those with half a surrogate pair, which UTF-8 cannot hold.
  for (const nb::handle completion : completions) {
    Py_ssize_t size = 0;
    if (const char* const text = PyUnicode_AsUTF8AndSize(completion.ptr(), &size)) {
      replies.emplace_back(text, size);
      continue;
    }
    PyErr_Clear();
    mended.emplace_back(completion.attr("encode")("utf-8", "replace"));
    replies.emplace_back(mended.back().c_str(), mended.back().size());
  }
  return ToArray(WithoutGil([&] { return Rewards(spec, replies); }), {replies.size()});
}

nb::tuple ProfileFunction(nb::handle input, const nb::list& keywords) {
  PythonSpec spec(input, keywords);
  return ToTuple(WithoutGil([&] { return ProfileToTable(spec); }));
}

template <class T>
nb::object ToStack(std::vector<T> items, size_t count, size_t rows, size_t cols) {
  return ToArray(std::move(items), {count, rows, cols});
}

// The rows, and the bytes of the files that `solve --labels` would write, or else `--distances`.
nb::tuple ArraysFunction(nb::handle input, const nb::list& keywords, bool are_labels) {
  struct ArraysJob : SolveJob {
    Options options() override {
      return PickOptions(
          arrays().options(),
          {arrays().distances.empty() ? "labels" : "distances-to-goal", "pad", "distance-type"});
    }
  } job;
  (are_labels ? job.arrays().labels_folder : job.arrays().distances) = kMemoryName;
  PythonSpec spec(input, keywords);
  std::vector<MemoryOutput> files;
  Table table = WithoutGil([&] { return RunToTable(spec, job, &files); });
  nb::dict arrays;
  for (size_t i = 0; i < files.size(); ++i) {
    const auto size = static_cast<size_t>(files[i].size());
    char* const bytes = std::move(files[i]).Release();
    const nb::capsule owner(bytes, [](void* block) noexcept { std::free(block); });
    arrays[ToStr(are_labels ? kLabelNames[static_cast<int>(job.arrays().labels[i])]
                            : "distances")] = nb::ndarray<nb::numpy, uint8_t>(bytes, {size}, owner);
  }
  return nb::make_tuple(ToTuple(std::move(table)), arrays);
}

nb::tuple GenerateFunction(const std::string& family, const nb::list& keywords, nb::handle excluded,
                           const nb::list& excluded_keywords) {
  PythonSpec spec(keywords);
  PythonSpec exclusion(excluded, excluded_keywords);
  MazeStack stack = WithoutGil([&] { return GenerateToStack(spec, family, exclusion); });
  const size_t count = stack.splits.size();
  return nb::make_tuple(
      ToStack(std::move(stack.walls), count, stack.shape.rows, stack.shape.cols),
      ToArray(std::move(stack.starts), {count, 2}), ToArray(std::move(stack.goals), {count, 2}),
      ToStack(std::move(stack.levers), count, stack.levers_each, 2),
      ToArray(std::move(stack.sizes), {count, 2}), ToArray(std::move(stack.splits), {count}));
}

void SaveFunction(nb::handle input, const nb::list& keywords) {
  PythonSpec spec(input, keywords);
  WithoutGil([&] { SaveStack(spec); });
}

nb::list SplitWords(const nb::bytes& text, const nb::bytes& ends) {
  const std::string_view all(text.c_str(), text.size());
  nb::list words;
  int64_t begin = 0;
  for (size_t at = 0; at + sizeof begin <= ends.size(); at += sizeof begin) {
    int64_t end = 0;
    std::memcpy(&end, ends.c_str() + at, sizeof end);
    words.append(ToStr(all.substr(begin, end - begin)));
    begin = end;
  }
  return words;
}

void DefineClasses(nb::module_& module) {
  nb::class_<PreparedMap>(module, "PreparedMap")
      .def("__init__",
           [](PreparedMap* self, nb::handle input, const nb::list& keywords) {
             PythonSpec spec(input, keywords);
             WithoutGil([&] { new (self) PreparedMap(spec); });
           })
      .def_prop_ro("shape", [](const PreparedMap& map) {
        return nb::make_tuple(map.shape().rows, map.shape().cols);
      });
  nb::class_<Drawing>(module, "Drawing")
      .def(
          "__init__",
          [](Drawing* self, nb::handle input, const nb::list& keywords,
             const std::optional<nb::bytes>& answers) {
            PythonSpec spec(input, keywords);
            ShowPlan plan;
            if (answers) plan.answer_bytes = BytesInMemory({answers->c_str(), answers->size()});
            spec.Apply(plan.options());
            Drawing drawing = WithoutGil([&] { return Drawing(spec, plan); });
            drawing.RequireSound();
            new (self) Drawing(std::move(drawing));
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def_prop_ro("cells", &Drawing::cells)
      .def("render", [](const Drawing& drawing, const std::string& extension) {
        std::string content;
        const Shown shown = WithoutGil([&] {
          return drawing.Render(PictureKindOf("maze" + extension), {},
                                [&](std::string_view piece) { content += piece; });
        });
        if (!shown.complaints.empty())
          throw UsageError(shown.complaints.substr(0, shown.complaints.find('\n')));
        return nb::bytes(content.data(), content.size());
      });
}

void DefineModule(nb::module_& module) {
  if (const char* cap = std::getenv("BITMAZE_SIMD"); cap != nullptr && *cap != 0) CapSimd(cap);
  nb::register_exception_translator(Translate);
  // Daemon threads and notebooks keep objects to the very end, which is no leak.
  nb::set_leak_warnings(false);
  module.attr("__version__") = BITMAZE_VERSION;
  DefineClasses(module);
  module.def("solve", TableFunction<SolveJob>);
  module.def("paths", TableFunction<PathsJob>);
  module.def("check", CheckFunction, nb::arg(), nb::arg(), nb::arg().none());
  module.def("reward", RewardFunction);
  module.def("profile", ProfileFunction);
  module.def("arrays", ArraysFunction);
  module.def("generate", GenerateFunction);
  module.def("save", SaveFunction);
  DefineClusterFunctions(module);
  module.def("is_known_field",
             [](const std::string& name) { return LookUpField(name).role != FieldRole::kOther; });
  module.def("split_words", SplitWords);
  module.def("statistics_json",
             [](const nb::bytes& state) { return StatsJson(StatisticsOf(state)); });
  module.def("merge_statistics", [](const nb::bytes& first, const nb::bytes& second) {
    Statistics merged = StatisticsOf(first);
    merged.Merge(StatisticsOf(second));
    return ToBytes(merged);
  });
}

}  // namespace
}  // namespace bitmaze

NB_MODULE(_native, module) { bitmaze::DefineModule(module); }

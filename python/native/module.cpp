#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "checks/commands/entry_point.hpp"
#include "driftcheck/bandit/policy/catalogue/catalogue.hpp"
#include "driftcheck/base/version.hpp"
#include "driftcheck/report/drawing.hpp"
#include "python/native/python_call.hpp"
#include "python/native/values.hpp"

// driftcheck._core, whose stubs are in _core.pyi.
namespace driftcheck::python {
namespace {

void raise_as(const char* type, const std::exception& error) {
  py::set_error(py::module_::import("driftcheck._errors").attr(type), to_str(error.what()));
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_as("InputError", error);
  } catch (const PrecisionError& error) {
    raise_as("PrecisionError", error);
  } catch (const WorkError& error) {
    raise_as("WorkError", error);
  }
}

/// What `work` returns, made without the interpreter lock.
template <class Work>
py::object unlocked(const Work& work) {
  const Value value = [&] {
    const py::gil_scoped_release released;
    return Value(work());
  }();
  return to_python(value);
}

py::object options_of(const PythonCall& call) {
  List options;
  for (const Option& option : call.options()) {
    options.emplace_back(Record{{"name", option.name},
                                {"help", option.help},
                                {"default", option.fallback},
                                {"placeholder", option.type.placeholder},
                                {"listed", option.type.listed},
                                {"many", option.type.many},
                                {"is_used", call.has_use_for(option.name)}});
  }
  return to_python(options);
}

Record plots_of(const Answer& answer) {
  Record plots;
  for (const auto& [name, plot] : all_plots(answer.report.finding)) plots.push_back({name, fields_of(*plot)});
  return plots;
}

std::string html_of(const Answer& answer, HtmlForm form) {
  Names shown_in_the_page;
  return render_html(answer.report, draw_figures(answer.report.finding, shown_in_the_page), form);
}

int run_program_with(Names words) {
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  return run_main(argv, {});
}

void bind_answer(py::module_& module) {
  py::class_<Answer>(module, "Answer")
      .def("fields",
           [](const Answer& a) { return unlocked([&] { return driftcheck::fields_of(a.report); }); })
      .def("text", [](const Answer& a) { return unlocked([&] { return render_text(a.report); }); })
      .def("json", [](const Answer& a) { return unlocked([&] { return render_json(a.report); }); })
      .def("page", [](const Answer& a) { return unlocked([&] { return html_of(a, HtmlForm::page); }); })
      .def("fragment",
           [](const Answer& a) { return unlocked([&] { return html_of(a, HtmlForm::fragment); }); })
      .def("plots", [](const Answer& a) { return unlocked([&] { return plots_of(a); }); })
      .def("warnings", [](const Answer& a) { return to_python(list_of(a.warnings)); })
      .def("failed", [](const Answer& a) { return a.report.finding.failed; })
      .def("save", [](const Answer& a, const std::string& folder, bool force) {
        return unlocked([&] { return list_of(a.save(folder, force)); });
      });
}

void bind_call(py::module_& module) {
  py::class_<PythonCall>(module, "Call")
      .def(py::init<const std::string&>())
      .def("options", options_of)
      .def("set", &PythonCall::set)
      .def("attach_text", &PythonCall::attach_text)
      .def("attach_table", &PythonCall::attach_table)
      .def("attach_policy", &PythonCall::attach_policy)
      .def("run", &PythonCall::run)
      .def("stop", &PythonCall::stop)
      .def("abandon", &PythonCall::abandon)
      .def("progress",
           [](const PythonCall& call) {
             const auto [task, share] = call.progress();
             return py::make_tuple(to_str(task), share);
           })
      .def("take_progress_line", [](PythonCall& call) { return to_str(call.take_progress_line()); });
}

}  // namespace
}  // namespace driftcheck::python

PYBIND11_MODULE(_core, module) {
  using namespace driftcheck;
  pybind11::register_local_exception_translator(python::translate);
  module.attr("version") = version();
  module.attr("policy_names") = policy_names();
  module.attr("series_colours") = series_colours;
  module.def("main", python::run_program_with);
  python::bind_answer(module);
  python::bind_call(module);
}

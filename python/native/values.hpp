#pragma once

#include <pybind11/pybind11.h>

#include "driftcheck/finding/plot.hpp"
#include "driftcheck/value/value.hpp"

namespace driftcheck::python {

namespace py = pybind11;

/// Bytes that are not UTF-8, as a user's file may hold, are replaced.
py::str to_str(std::string_view text);

/// Lists and dicts of the types in driftcheck._values. Nothing exact is rounded.
py::object to_python(const Value& value);

/// The fields of driftcheck._figures.Plot.
Record fields_of(const Plot& plot);

}  // namespace driftcheck::python

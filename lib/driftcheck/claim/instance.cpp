#include "driftcheck/claim/instance.hpp"

#include <fmt/format.h>

#include "driftcheck/claim/unroller.hpp"

namespace driftcheck::claims {
namespace {

class InstanceWriter {
 public:
  InstanceWriter(const Program& program, const Sizes& sizes, Inputs inputs)
      : instance_{&program, sizes},
        inputs_(inputs),
        writer_(program.source),
        unroller_(program, sizes, writer_) {}

  Instance write(std::span<const Comparison> links) {
    const Program& program = *instance_.program;
    for (int number = 0; number < std::ssize(program.variables); ++number) {
      if (program.variables[number].is_size) continue;
      try {
        declare(number);
      } catch (NoValue& failure) {
        writer_.move_to(failure.offset);
        writer_.fail(std::move(failure.reason));
      }
    }
    for (const auto& assumption : program.assumptions) assume(assumption);
    instance_.link_begin = writer_.tape().size();
    for (const auto& link : links) instance_.link = compare(link);
    instance_.writing_cost = size_range_cost + writer_.work();
    instance_.tape = writer_.finish();
    return std::move(instance_);
  }

 private:
  Condition compare(const Comparison& comparison) {
    return {unroller_.scalar(comparison.smaller), comparison.relation, unroller_.scalar(comparison.larger),
            &comparison};
  }

  /// A slip such as a subscript out of range would silently drop every point of these sizes.
  void assume(const Comparison& assumption) {
    Slot slot = writer_.tape().size();
    instance_.hypotheses.push_back(compare(assumption));
    for (const Tape& tape = writer_.tape(); slot < tape.size(); ++slot) {
      if (tape.steps[slot].op != Op::fail) continue;
      instance_.program->source.refuse(tape.offsets[slot],
                                       "at some of the declared sizes this assumption has no meaning: " +
                                           tape.failures[tape.steps[slot].a]);
    }
  }

  void require(const Element& element, Slot smaller, Slot larger, bool strict = false) {
    instance_.hypotheses.push_back(
        {smaller, strict ? Relation::less : Relation::at_most, larger, nullptr, element.variable});
  }

  void declare(int number) {
    const Variable& variable = instance_.program->variables[number];
    const Count first = unroller_.whole(variable.first, "a subscript");
    const Count last = unroller_.whole(variable.last, "a subscript");
    if (last - first >= max_array_length) {
      instance_.program->source.refuse(variable.offset, fmt::format("{} members are past the limit of {}",
                                                                    last - first + 1, max_array_length));
    }
    std::vector<Block> members;
    for (Count subscript = first; subscript <= last; ++subscript) {
      Element element{.variable = number, .subscript = subscript, .upper = unroller_.scalar(variable.upper)};
      element.lower = variable.is_scalar() ? unroller_.scalar(variable.lower) : writer_.negate(element.upper);
      element.block = {unroller_.extent(variable.shape.rows), unroller_.extent(variable.shape.columns)};
      writer_.move_to(variable.offset);
      if (variable.kind == VariableKind::integer) {
        element.lower = writer_.ceil(element.lower);
        element.upper = writer_.apply(Op::floor, element.upper);
      }
      element.first_input = static_cast<int>(writer_.tape().inputs.size());
      if (variable.is_scalar()) {
        write_scalar(variable, element);
      } else if (inputs_ == Inputs::entries) {
        write_entries(variable, element);
      } else {
        write_length_and_direction(variable, element);
      }
      element.input_count = static_cast<int>(writer_.tape().inputs.size()) - element.first_input;
      members.push_back(element.block);
      instance_.elements.push_back(std::move(element));
    }
    unroller_.bind(number, first, std::move(members));
  }

  void write_scalar(const Variable& variable, Element& element) {
    Slot value = writer_.input();
    if (inputs_ == Inputs::coordinates) {
      element.is_share =
          writer_.fixed_value(element.lower) == nullptr || writer_.fixed_value(element.upper) == nullptr;
      if (element.is_share) {
        const Slot rest = writer_.apply(Op::subtract, TapeWriter::one, value);
        const Slot from_lower = writer_.apply(Op::multiply, rest, element.lower);
        value = writer_.apply(Op::add, from_lower, writer_.apply(Op::multiply, value, element.upper));
      }
      if (variable.kind == VariableKind::integer) {
        value = writer_.apply(Op::floor, writer_.apply(Op::add, value, writer_.constant(Rational(1, 2))));
      }
      if (element.is_share) require(element, element.lower, element.upper);
    }
    if (inputs_ == Inputs::entries || variable.open_below) {
      require(element, element.lower, value, variable.open_below);
    }
    if (inputs_ == Inputs::entries || variable.open_above) {
      require(element, value, element.upper, variable.open_above);
    }
    element.block.slots = {value};
  }

  void write_inputs(Block& block, bool symmetric) {
    block.slots.resize(static_cast<std::size_t>(block.rows) * block.columns);
    for (int i = 0; i < block.rows; ++i) {
      for (int j = 0; j < (symmetric ? i + 1 : block.columns); ++j) {
        block.slots[i * block.columns + j] = writer_.input();
        if (symmetric) block.slots[j * block.columns + i] = block.at(i, j);
      }
    }
  }

  void write_entries(const Variable& variable, Element& element) {
    Block& block = element.block;
    write_inputs(block, variable.symmetry != Symmetry::none);
    if (variable.symmetry == Symmetry::none) {
      require(element, TapeWriter::zero, element.upper);
      require(element, writer_.squared_norm(block), writer_.apply(Op::square, element.upper));
    } else {
      require(element, variable.symmetry == Symmetry::psd ? TapeWriter::zero : element.lower,
              writer_.eigmin(block));
      require(element, writer_.eigmax(block), element.upper);
    }
  }

  void write_length_and_direction(const Variable& variable, Element& element) {
    Block& block = element.block;
    const Slot length = writer_.input();
    write_inputs(block, false);
    if (variable.symmetry == Symmetry::psd) block = writer_.product(block, writer_.transpose(block));
    if (variable.symmetry == Symmetry::symmetric)
      block = writer_.each(Op::add, block, writer_.transpose(block));
    const Slot norm = variable.symmetry == Symmetry::psd ? writer_.eigmax(block) : writer_.norm(block);
    const Slot scale = writer_.apply(Op::divide, writer_.apply(Op::multiply, length, element.upper), norm);
    block = writer_.each(Op::multiply, block, scalar_block(scale));
    const Proved* radius = writer_.fixed_value(element.upper);
    if (radius == nullptr || !certainly_not(is_negative(*radius)))
      require(element, TapeWriter::zero, element.upper);
  }

  Instance instance_;
  Inputs inputs_;
  TapeWriter writer_;
  Unroller unroller_;
};

}  // namespace

SizeRange size_range(const Program& program, int variable, const Sizes& sizes) {
  const Variable& size = program.variables[variable];
  TapeWriter writer(program.source);
  Unroller unroller(program, sizes, writer);
  const auto lower = unroller.size_in(writer.ceil(unroller.scalar(size.lower)), size.offset);
  const auto upper = unroller.size_in(writer.apply(Op::floor, unroller.scalar(size.upper)), size.offset);
  for (Slot slot = 0; slot < writer.tape().size(); ++slot) {
    const Proved* step = writer.fixed_value(slot);
    if (step != nullptr && step->is_undefined()) return {};
    if (step == nullptr || !step->is_known()) {
      program.source.refuse(size.offset, "the range of this size cannot be worked out exactly");
    }
  }
  return lower && upper ? SizeRange{*lower, *upper} : SizeRange{};
}

std::string Instance::name_of(const Element& element) const {
  const Variable& variable = variable_of(element);
  return variable.is_array ? fmt::format("{}[{}]", variable.name, element.subscript) : variable.name;
}

Instance instantiate(const Program& program, std::size_t link, const Sizes& sizes, Inputs inputs) {
  return InstanceWriter(program, sizes, inputs).write({&program.links.at(link), 1});
}

void check_limits(const Program& program) {
  const auto largest = choose_sizes(program, [](int, const SizeRange& range) { return range.upper; });
  if (largest) InstanceWriter(program, *largest, Inputs::entries).write(program.links);
}

}  // namespace driftcheck::claims

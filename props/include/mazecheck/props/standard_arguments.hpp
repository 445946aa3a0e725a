// Integers, `bool`, and vectors and arrays as the arguments of a property. RapidCheck draws them at
// sizes that go up from 0, so that small values come up as well as large ones.
#pragma once

#include <charconv>
#include <mazecheck/props/argument.hpp>

namespace mazecheck {

template <std::integral T>
struct Argument<T> : detail::KnownToRapidCheck {
  using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;

  static rc::Gen<T> draw() { return rc::gen::arbitrary<T>(); }

  static rc::Seq<T> shrink(T value) {
    return rc::seq::cast<T>(rc::shrink::towards<Wide>(value, 0));
  }

  static void write(T value, SavedValues& saved) {
    saved.lines.push_back({"integer", std::to_string(Wide{value})});
  }

  static T read(SavedValues& saved, T least = std::numeric_limits<T>::min(),
                T most = std::numeric_limits<T>::max()) {
    const std::string text = saved.take_text("integer");
    Wide value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    saved.require(error == std::errc() && *end == '\0' && value >= least && value <= most,
                  "a number from " + std::to_string(least) + " to " + std::to_string(most));
    return static_cast<T>(value);
  }
};

/// An integer from `low` up to, but not including, `high`, as rc::gen::inRange gives it.
template <auto low, decltype(low) high>
struct InRange {
  static_assert(low < high, "the range is empty");
  decltype(low) value = low;
  operator decltype(low)() const { return value; }
};

template <auto low, decltype(low) high>
struct Argument<InRange<low, high>> {
  using Value = InRange<low, high>;
  using Integer = Argument<decltype(low)>;

  static rc::Gen<Value> draw() { return rc::gen::construct<Value>(rc::gen::inRange(low, high)); }
  static rc::Seq<Value> shrink(Value number) {
    return rc::seq::cast<Value>(rc::shrink::towards(number.value, low));
  }
  static void write(Value number, SavedValues& saved) { Integer::write(number, saved); }
  static Value read(SavedValues& saved) { return {Integer::read(saved, low, high - 1)}; }
};

namespace detail {

/// What vectors and arrays share.
template <typename List>
struct ListArgument : KnownToRapidCheck {
  using Element = Argument<typename List::value_type>;

  static rc::Gen<List> draw() { return rc::gen::container<List>(Element::draw()); }

  static rc::Seq<List> shrink(const List& list) {
    return rc::seq::mapcat(rc::seq::range<std::size_t>(0, list.size()), [list](std::size_t place) {
      return rc::seq::map(Element::shrink(list[place]), [=](const auto& simpler) {
        List changed = list;
        changed[place] = simpler;
        return changed;
      });
    });
  }

  static void write(const List& list, SavedValues& saved) {
    for (const auto& element : list) Element::write(element, saved);
  }

  static List read(SavedValues& saved, List list = {}) {
    for (auto&& element : list) element = Element::read(saved);
    return list;
  }
};

}  // namespace detail

template <IsArgument T, std::size_t size>
struct Argument<std::array<T, size>> : detail::ListArgument<std::array<T, size>> {};

template <IsArgument T>
struct Argument<std::vector<T>> : detail::ListArgument<std::vector<T>> {
  using Elements = detail::ListArgument<std::vector<T>>;

  static rc::Seq<std::vector<T>> shrink(const std::vector<T>& list) {
    return rc::seq::concat(rc::shrink::removeChunks(list), Elements::shrink(list));
  }

  static void write(const std::vector<T>& list, SavedValues& saved) {
    saved.put("length", {static_cast<int>(list.size())});
    Elements::write(list, saved);
  }

  static std::vector<T> read(SavedValues& saved) {
    return Elements::read(saved, std::vector<T>(saved.take("length", 1, 0, 1'000'000)[0]));
  }
};

}  // namespace mazecheck

// A new kind of argument, as a user would add one.
#pragma once

#include <mazecheck/props/argument.hpp>

struct Height {
  int layers;
};

template <>
struct mazecheck::Argument<Height> {
  static rc::Gen<Height> draw() {
    return rc::gen::exec([] { return Height{*rc::gen::inRange(1, 100)}; });
  }
  static rc::Seq<Height> shrink(const Height& height) {
    return rc::seq::cast<Height>(rc::seq::range(1, height.layers));
  }
  static void write(const Height& height, SavedValues& saved) {
    saved.put("height", {height.layers});
  }
  static Height read(SavedValues& saved) { return {saved.take("height", 1, 1, 99)[0]}; }
};

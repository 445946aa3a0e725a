#include "props/checks/property.hpp"

#include <cctype>

#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

/// "LegalRoute" becomes "legal-route", if the separator is a dash.
std::string lower_case_words(std::string_view name, char separator) {
  std::string words;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !words.empty()) words += separator;
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

std::string claim_of(std::string_view test) {
  std::string claim = lower_case_words(test, ' ');
  // A test's name cannot hold an apostrophe.
  for (const std::string_view owner : {"the reference", "the cube"}) {
    const std::size_t at = claim.find(std::string(owner) + 's');
    if (at != std::string::npos) claim.insert(at + owner.size(), "'");
  }
  return claim;
}

}  // namespace

std::vector<Property>& registered_properties() {
  static std::vector<Property> all;
  return all;
}

PropertyRegistration::PropertyRegistration(const char* suite, const char* test, int cases,
                                           Property::Takes takes,
                                           void (*body)(Solver&, const Case&)) {
  registered_properties().push_back(
      {suite, test, lower_case_words(suite, '-'), claim_of(test), cases, takes, body});
}

const Property& property_named(std::string_view name) {
  return named(properties(), name, "property");
}

}  // namespace mazecheck

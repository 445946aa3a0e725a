// XML as Boost.PropertyTree builds it, which does the escaping.
#pragma once

#include <fmt/format.h>

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

namespace mazecheck {

using Xml = boost::property_tree::ptree;

struct Attribute {
  Attribute(const char* name, const auto& value) : name(name), value(fmt::to_string(value)) {}
  const char* name;
  std::string value;
};

/// The text and the attributes must be printable, since XML cannot hold control characters at all.
inline Xml& add_element(Xml& parent, const std::string& name,
                        std::initializer_list<Attribute> attributes, const std::string& text = "") {
  Xml& element = parent.add(name, text);
  for (const auto& [key, value] : attributes) element.put(std::string("<xmlattr>.") + key, value);
  return element;
}

inline std::string xml_text(const Xml& document) {
  std::ostringstream text;
  write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 1));
  return text.str();
}

}  // namespace mazecheck

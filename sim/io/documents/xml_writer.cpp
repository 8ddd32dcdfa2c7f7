#include "sim/io/documents/xml_writer.h"

#include <libxml/entities.h>
#include <libxml/xmlwriter.h>

#include <new>

namespace fairway {
namespace {

const xmlChar* as_xml_text(const char* text) { return reinterpret_cast<const xmlChar*>(text); }

/// Writing to memory can fail in no other way.
void check_memory(int result) {
  if (result < 0) throw std::bad_alloc{};
}

}  // namespace

struct XmlWriter::Output {
  std::unique_ptr<xmlBuffer, decltype(&xmlBufferFree)> buffer{xmlBufferCreate(), xmlBufferFree};
  std::unique_ptr<xmlTextWriter, decltype(&xmlFreeTextWriter)> writer{xmlNewTextWriterMemory(buffer.get(), 0),
                                                                      xmlFreeTextWriter};
};

XmlWriter::XmlWriter() : output_{std::make_unique<Output>()} {
  check_memory(xmlTextWriterSetIndent(output_->writer.get(), 1));
  check_memory(xmlTextWriterSetIndentString(output_->writer.get(), as_xml_text("  ")));
  check_memory(xmlTextWriterStartDocument(output_->writer.get(), nullptr, "UTF-8", nullptr));
}

XmlWriter::~XmlWriter() = default;

XmlWriter& XmlWriter::open(const char* element) {
  check_memory(xmlTextWriterStartElement(output_->writer.get(), as_xml_text(element)));
  return *this;
}

XmlWriter& XmlWriter::attribute(const char* name, const std::string& value) {
  check_memory(xmlTextWriterWriteAttribute(output_->writer.get(), as_xml_text(name), as_xml_text(value.c_str())));
  return *this;
}

XmlWriter& XmlWriter::text(const std::string& text) {
  check_memory(xmlTextWriterWriteString(output_->writer.get(), as_xml_text(text.c_str())));
  return *this;
}

XmlWriter& XmlWriter::close() {
  check_memory(xmlTextWriterEndElement(output_->writer.get()));
  return *this;
}

std::string XmlWriter::finish() {
  check_memory(xmlTextWriterEndDocument(output_->writer.get()));
  return reinterpret_cast<const char*>(xmlBufferContent(output_->buffer.get()));
}

std::string xml_escaped(const std::string& text) {
  const std::unique_ptr<xmlChar, xmlFreeFunc> escaped{xmlEncodeSpecialChars(nullptr, as_xml_text(text.c_str())),
                                                      xmlFree};
  if (!escaped) throw std::bad_alloc{};
  return reinterpret_cast<const char*>(escaped.get());
}

}  // namespace fairway

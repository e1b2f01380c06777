<?xml version="1.0" encoding="UTF-8"?>
<properties>
  <parsers>
    <!-- Outcrop reads pictures itself, and no document may start another program. -->
    <parser class="org.apache.tika.parser.DefaultParser">
      <parser-exclude class="org.apache.tika.parser.ocr.TesseractOCRParser"/>
      <parser-exclude class="org.apache.tika.parser.external.CompositeExternalParser"/>
    </parser>
  </parsers>
  <server>
    <params>
      <returnStackTrace>true</returnStackTrace>
      <endpoints>
        <endpoint>unpack</endpoint>
        <endpoint>version</endpoint>
      </endpoints>
    </params>
  </server>
</properties>

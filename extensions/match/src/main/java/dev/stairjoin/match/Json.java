package dev.stairjoin.match;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.stairjoin.core.StairjoinException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON, as the store and the channels write and read it. */
public final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static String write(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Reads text from outside. What is not JSON gives a node that has no fields. */
  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  /** Returns a field that is a string or a number as text, and anything else as empty. */
  public static String text(JsonNode object, String field) {
    JsonNode value = object.path(field);
    return value.isTextual() || value.isNumber() ? value.asText() : "";
  }

  /** Reads a stored array of strings. */
  public static List<String> list(String text) {
    try {
      return List.of(MAPPER.readValue(text, String[].class));
    } catch (JsonProcessingException e) {
      throw damaged(e);
    }
  }

  /** Reads a stored object of strings, in its order. */
  public static Map<String, String> map(String text) {
    try {
      return MAPPER.readValue(text, new TypeReference<LinkedHashMap<String, String>>() {});
    } catch (JsonProcessingException e) {
      throw damaged(e);
    }
  }

  private static StairjoinException damaged(JsonProcessingException e) {
    return new StairjoinException("The store is damaged: " + e.getOriginalMessage(), e);
  }
}

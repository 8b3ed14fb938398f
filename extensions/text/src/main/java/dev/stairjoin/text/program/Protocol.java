package dev.stairjoin.text.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.stairjoin.text.extract.Tuple;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JSON lines that a program hears and says.
 *
 * <pre>
 * {"id": 1, "text": "..."}
 * {"id": 1, "tuples": [{"name": "...", "conf": 0.9, "snippet": "..."}]}
 * {"id": 1, "error": "..."}
 * </pre>
 *
 * <p>The id counts the questions. Without it, one stray line would shift all later answers onto the
 * wrong documents, and into the log for good.
 */
final class Protocol {
  /** Numbers keep their digits, since each value becomes text. */
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build();

  private Protocol() {}

  /** It is all ASCII, so a program reads it alike in any locale. */
  static byte[] question(long id, String text) throws IOException {
    return JSON.writeValueAsBytes(JSON.createObjectNode().put("id", id).put("text", text));
  }

  /** Returns the list of tuples in an answer, as JSON on one line. */
  static String tuplesIn(byte[] answer, long id) throws Misbehaviour, IOException {
    JsonNode object;
    try {
      object = JSON.readTree(answer);
    } catch (IOException e) {
      throw nonsense("a line that is not JSON in UTF-8", new String(answer, UTF_8));
    }
    if (object.hasNonNull("error")) {
      JsonNode error = object.get("error");
      throw new Misbehaviour(
          "reported an error: "
              + Misbehaviour.quote(error.isTextual() ? error.asText() : error.toString()));
    }
    if (!object.path("tuples").isArray() || !object.path("id").asText().equals(Long.toString(id))) {
      throw nonsense(
          "something other than {\"id\": " + id + ", \"tuples\": [...]}", object.toString());
    }
    return JSON.writeValueAsString(object.get("tuples"));
  }

  static List<Tuple> tuples(String list, List<String> fields) throws Misbehaviour {
    List<Tuple> tuples = new ArrayList<>();
    try {
      for (JsonNode tuple : JSON.readTree(list)) {
        List<@Nullable String> values = new ArrayList<>();
        for (String field : fields) {
          if (!tuple.has(field)) {
            throw nonsense("a tuple without the field \"" + field + "\"", tuple.toString());
          }
          values.add(text(tuple, field));
        }
        tuples.add(new Tuple(values, confidence(tuple), text(tuple, "snippet")));
      }
    } catch (JacksonException e) {
      throw nonsense("a list that is not JSON", list);
    }
    return tuples;
  }

  private static @Nullable String text(JsonNode tuple, String key) throws Misbehaviour {
    if (tuple.path(key).isContainerNode()) {
      throw nonsense("a list or an object as \"" + key + "\"", tuple.toString());
    }
    return tuple.hasNonNull(key) ? tuple.get(key).asText() : null;
  }

  private static @Nullable Double confidence(JsonNode tuple) throws Misbehaviour {
    if (!tuple.hasNonNull("conf")) {
      return null;
    }
    JsonNode conf = tuple.get("conf");
    if (!conf.isNumber() || conf.asDouble() < 0 || conf.asDouble() > 1) {
      throw nonsense("a \"conf\" that is not a number from 0 to 1", tuple.toString());
    }
    return conf.asDouble();
  }

  private static Misbehaviour nonsense(String what, String output) {
    return new Misbehaviour("printed " + what + ": " + Misbehaviour.quote(output));
  }
}

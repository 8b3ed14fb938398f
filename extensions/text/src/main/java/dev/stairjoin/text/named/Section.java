package dev.stairjoin.text.named;

import com.google.common.primitives.Doubles;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Failures;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A mapping in a YAML file. Scalars keep their spelling, so that version 1.10 is not 1.1. */
final class Section {
  private final Path file;
  private final Node node;
  private final String title;
  private final Map<String, Node> entries = new LinkedHashMap<>();

  private Section(Path file, Node node, String title) {
    this.file = file;
    this.node = node;
    this.title = title;
    if (!(node instanceof MappingNode mapping)) {
      throw error(node, title + " must be lines of the form name: value");
    }
    for (NodeTuple entry : mapping.getValue()) {
      String key = scalar(entry.getKeyNode(), "a name").toLowerCase(Locale.ROOT);
      if (entries.put(key, entry.getValueNode()) != null) {
        throw error(entry.getKeyNode(), "'" + key + "' is given twice");
      }
    }
  }

  /** Returns the sections of a file by their names, in lower case. A missing file has none. */
  static Map<String, Section> allIn(Path file) {
    Node root;
    try {
      root = new Yaml().compose(new StringReader(Files.readString(file)));
    } catch (NoSuchFileException e) {
      return Map.of();
    } catch (IOException e) {
      String reason = e instanceof CharacterCodingException ? "not UTF-8 text" : Failures.reason(e);
      throw new StairjoinException("cannot read " + file + ": " + reason, e);
    } catch (MarkedYAMLException e) {
      throw new StairjoinException(place(file, e.getProblemMark()) + e.getProblem(), e);
    } catch (YAMLException e) {
      throw new StairjoinException("cannot read " + file + ": " + e.getMessage(), e);
    }
    Map<String, Section> sections = new LinkedHashMap<>();
    if (root != null) {
      new Section(file, root, "the file")
          .entries.forEach(
              (name, node) -> sections.put(name, new Section(file, node, "'" + name + "'")));
    }
    return sections;
  }

  void allowOnly(List<String> keys) {
    for (String key : entries.keySet()) {
      if (!keys.contains(key)) {
        throw error(key, title + " cannot have '" + key + "'. It takes " + String.join(", ", keys));
      }
    }
  }

  boolean has(String key) {
    return entries.containsKey(key);
  }

  boolean isList(String key) {
    return entries.get(key) instanceof SequenceNode;
  }

  String text(String key) {
    return scalar(required(key), key);
  }

  /** A single value counts as a list of one. */
  List<String> list(String key) {
    if (!(required(key) instanceof SequenceNode list)) {
      return List.of(text(key));
    }
    return list.getValue().stream().map(item -> scalar(item, "each item of " + key)).toList();
  }

  /** Returns a number above 0 and at most {@code most}. */
  double number(String key, double otherwise, long most) {
    if (!has(key)) {
      return otherwise;
    }
    Double number = Doubles.tryParse(text(key));
    if (number == null || !(number > 0 && number <= most)) {
      throw error(
          key,
          "%s must be a number above 0 and at most %d, not '%s'".formatted(key, most, text(key)));
    }
    return number;
  }

  /** Returns an error at a key's line, or at the section's if it has no such key. */
  StairjoinException error(String key, String problem) {
    return error(entries.getOrDefault(key, node), problem);
  }

  private StairjoinException error(Node at, String problem) {
    return new StairjoinException(place(file, at.getStartMark()) + problem);
  }

  private Node required(String key) {
    Node value = entries.get(key);
    if (value == null) {
      throw error(node, title + " needs '" + key + "'");
    }
    return value;
  }

  private String scalar(Node value, String what) {
    if (!(value instanceof ScalarNode scalar) || scalar.getValue().isEmpty()) {
      throw error(value, what + " must be a single value");
    }
    return scalar.getValue();
  }

  private static String place(Path file, Mark mark) {
    return file + ", line " + (mark.getLine() + 1) + ": ";
  }
}

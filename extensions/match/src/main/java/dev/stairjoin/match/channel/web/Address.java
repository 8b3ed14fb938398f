package dev.stairjoin.match.channel.web;

import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.HttpServer;
import dev.stairjoin.core.StairjoinException;
import java.io.IOException;
import java.net.BindException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the page listens.
 *
 * @param port 0 for any that is free, or null for the one used last
 */
public record Address(String host, @Nullable Integer port) {
  private static final String LOOPBACK = "127.0.0.1";
  public static final Address DEFAULT = new Address(LOOPBACK, null);

  /** Reads {@code HOST}, {@code PORT} or {@code HOST:PORT}. */
  public static Optional<Address> parse(String text) {
    try {
      HostAndPort parts = HostAndPort.fromString(text.matches("[0-9]+") ? ":" + text : text);
      String host = parts.getHost().isEmpty() ? LOOPBACK : parts.getHost();
      return host.contains("/")
          ? Optional.empty()
          : Optional.of(new Address(host, parts.hasPort() ? parts.getPort() : null));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Binds a server. Where no port was given, it tries the one in the links handed out before. */
  HttpServer bind(int lastPort) {
    try {
      InetAddress address = InetAddress.getByName(host);
      try {
        return HttpServer.create(new InetSocketAddress(address, port == null ? lastPort : port), 0);
      } catch (BindException e) {
        if (port != null) {
          throw e;
        }
        return HttpServer.create(new InetSocketAddress(address, 0), 0);
      }
    } catch (IOException e) {
      String reason = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
      throw new StairjoinException(
          "Cannot listen on %s%s: %s".formatted(host, port == null ? "" : ":" + port, reason), e);
    }
  }

  /** Returns the start of a link to a server. A wildcard is no host to send anybody to. */
  String origin(InetSocketAddress bound) {
    String name = bound.getAddress().isAnyLocalAddress() ? outwardAddress() : host;
    return "http://" + HostAndPort.fromParts(name, bound.getPort());
  }

  private static String outwardAddress() {
    try {
      return NetworkInterface.networkInterfaces()
          .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
          .flatMap(NetworkInterface::inetAddresses)
          .filter(a -> a instanceof Inet4Address && !a.isLoopbackAddress())
          .map(InetAddress::getHostAddress)
          .findFirst()
          .orElse(LOOPBACK);
    } catch (IOException e) {
      return LOOPBACK;
    }
  }
}

import java.lang.reflect.*;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.*;

class AntgolfMain {
  static ArrayDeque<String> tokens = new ArrayDeque<>();
  static int most;

  static Object take(Type type) {
    String token = tokens.pop(), rest = token.substring(1);
    Class<?> raw = (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
    if (token.equals("[")) {
      Type inner = raw.isArray() ? raw.getComponentType() : raw == type ? Object.class : ((ParameterizedType) type).getActualTypeArguments()[0];
      List<Object> items = raw == Stack.class ? new Stack<>() : new ArrayList<>();
      while (!tokens.peek().equals("]")) items.add(take(inner));
      tokens.pop();
      if (raw == IntStream.class) return items.stream().mapToInt(item -> (Integer) item);
      if (raw == Stream.class) return items.stream();
      if (!raw.isArray()) return raw == Set.class ? new LinkedHashSet<>(items) : items;
      Object array = Array.newInstance(raw.getComponentType(), items.size());
      for (int at = 0; at < items.size(); at++) Array.set(array, at, items.get(at));
      return array;
    }
    if (token.startsWith("s")) {
      byte[] bytes = new byte[rest.length() / 2];
      for (int at = 0; at < bytes.length; at++) bytes[at] = (byte) Integer.parseInt(rest.substring(2 * at, 2 * at + 2), 16);
      rest = new String(bytes, StandardCharsets.UTF_8);
      if (raw == byte[].class) return bytes;
    }
    switch (raw.getSimpleName()) {
      case "int": case "Integer": return Integer.valueOf(rest);
      case "long": case "Long": return Long.valueOf(rest);
      case "float": case "Float": return Float.valueOf(rest);
      case "double": case "Double": return Double.valueOf(rest);
      case "BigInteger": return new BigInteger(rest);
      case "char": case "Character": return rest.charAt(0);
      case "char[]": return rest.toCharArray();
      case "Object": if (token.startsWith("i")) return Integer.valueOf(rest);
      default: return rest;
    }
  }

  static StringBuilder show(Object value, StringBuilder out) {
    if (value instanceof Map) value = ((Map<?, ?>) value).entrySet();
    if (value instanceof Map.Entry) value = new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()};
    if (value instanceof Iterable) value = ((Iterable<?>) value).iterator();
    if (value instanceof BaseStream) value = ((BaseStream<?, ?>) value).iterator();
    if (value == null) return out.append(" z");
    if (value instanceof Boolean) return out.append((Boolean) value ? " b1" : " b0");
    if (value instanceof Number) return out.append(" n").append(value);
    if (value instanceof Iterator) {
      Iterator<?> items = (Iterator<?>) value;
      out.append(" [");
      for (int at = 0; at < most && items.hasNext(); at++) show(items.next(), out);
      return out.append(" ]");
    }
    if (value.getClass().isArray()) {
      out.append(" [");
      for (int at = 0; at < Array.getLength(value); at++) show(Array.get(value, at), out);
      return out.append(" ]");
    }
    out.append(" s");
    for (byte each : value.toString().getBytes(StandardCharsets.UTF_8))
      out.append(Character.forDigit(each >> 4 & 15, 16)).append(Character.forDigit(each & 15, 16));
    return out;
  }

  static Object invoke(Class<?> type, String name, Object on, List<Object> all) throws Throwable {
    for (Method method : type.getDeclaredMethods()) {
      if (!method.getName().equals(name)) continue;
      int first = all.size();
      for (Type parameter : method.getGenericParameterTypes()) all.add(take(parameter));
      method.setAccessible(true);
      try {
        return method.invoke(on, all.subList(first, all.size()).toArray());
      } catch (InvocationTargetException thrown) {
        throw thrown.getCause();
      }
    }
    throw new NoSuchMethodException(name);
  }

  static void call(String line) throws Throwable {
    tokens.clear();
    for (String token : line.split(" ")) if (!"()".contains(token)) tokens.add(token);
    most = Integer.parseInt(tokens.pop());
    List<Object> all = new ArrayList<>();
    Class<?> entry = Class.forName("AntgolfEntry");
    Object result = entry.getDeclaredConstructor().newInstance();
    String name = (String) entry.getDeclaredField("antgolfMethod").get(null);
    if (name.isEmpty()) {
      result = entry.getDeclaredField("antgolf").get(result);
      do result = invoke(result.getClass().getInterfaces()[0], "apply", result, all);
      while (!tokens.isEmpty());
    } else {
      result = invoke(entry, name, result, all);
    }
    // Only a boolean has a truth in Java, so anything else goes by its value.
    System.out.print(show(result, new StringBuilder("\u001e\u001ez")));
    all.replaceAll(each -> each instanceof BaseStream ? null : each);
    System.out.println(show(all, new StringBuilder("\u001e\u001e")));
  }

  /** Unbuffered, as the rest of the input is the entry's. */
  static String readLine() throws java.io.IOException {
    StringBuilder line = new StringBuilder();
    for (int each; (each = System.in.read()) >= ' ';) line.append((char) each);
    return line.toString();
  }

  public static void main(String[] unused) throws Throwable {
    if (System.getenv("ANTGOLF_SESSION") == null) {
      call(readLine());
      return;
    }
    for (String line; !(line = readLine()).isEmpty();) {
      int status = 0;
      try {
        call(line);
      } catch (Throwable thrown) {
        System.err.println(thrown);
        status = 1;
      }
      for (java.io.PrintStream stream : Arrays.asList(System.out, System.err)) {
        stream.print("\u001e\u001f");
        stream.println(status);
      }
    }
  }
}

// satscope check -- java Adapter.java      (Java 11 or later; add -cp for your own classes)
// Call your own code from the five functions below. Return SKIP for whatever it does not support, and add
// only the numbers that it gives. For more than pairs, add --ask pairs,rays,sweeps,moves before the --.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class Adapter {
  // colliding(yes), and if you have them + normal(x, y), from A to B, and + depth(d).
  static String collide(Shape a, Shape b) {
    // For boxes: if (a.isBox && b.isBox) return colliding(yourTest(a.min, a.max, b.min, b.max));
    // This sample knows only circles.
    if (!a.type.equals("circle") || !b.type.equals("circle")) return SKIP;
    double dx = b.center[0] - a.center[0], dy = b.center[1] - a.center[1];
    double apart = Math.hypot(dx, dy), depth = a.radius + b.radius - apart;
    return colliding(depth >= 0) + (apart > 0 ? normal(dx / apart, dy / apart) : normal(1, 0)) + depth(depth);
  }

  // hit(yes), and if you have them + fraction(0 to 1), + point(x, y) and + normal(x, y).
  static String castRay(double[] from, double[] to, Shape shape) {
    return SKIP;  // your ray test
  }

  // The same. The fraction counts lengths of the direction.
  static String castEndlessRay(double[] from, double[] direction, Shape shape) {
    return SKIP;  // your endless ray test
  }

  // impact(yes, time): whether A, moving by `move`, meets B, and when it first does, from 0 to 1.
  static String sweep(Shape a, double[] move, Shape b) {
    return SKIP;  // your swept test
  }

  // moved(dx, dy): how far A gets. An obstacle's oneWay is empty, or a direction toward its solid side.
  static String moveAndSlide(Shape a, double[] move, Shape[] obstacles) {
    return SKIP;  // your mover
  }

  // A point is {x, y}. A "polygon" has vertices (x0, y0, x1, y1, ...), and min and max if it is a box along the
  // axes. A "circle" has center and radius, a "segment" a and b, and a "capsule" a, b and radius.
  static class Shape {
    final String type;
    final boolean isBox;
    final double[] vertices, min, max, center, a, b, oneWay;
    final double radius;

    Shape(String json) {
      type = after(json, "type", "\"(\\w+)");
      vertices = numbers(json, "vertices");
      min = numbers(json, "min");
      max = numbers(json, "max");
      center = numbers(json, "center");
      a = numbers(json, "a");
      b = numbers(json, "b");
      oneWay = numbers(json, "one_way");
      radius = json.contains("radius") ? numbers(json, "radius")[0] : 0;
      isBox = min.length > 0;
    }
  }

  static final String SKIP = "\"skip\": true";
  static String colliding(boolean yes) { return "\"colliding\": " + yes; }
  static String hit(boolean yes) { return "\"hit\": " + yes; }
  static String impact(boolean yes, double time) { return "\"toi\": " + (yes ? Double.toString(time) : "null"); }
  static String moved(double x, double y) { return "\"moved\": [" + x + ", " + y + "]"; }
  static String normal(double x, double y) { return ", \"normal\": [" + x + ", " + y + "]"; }
  static String point(double x, double y) { return ", \"point\": [" + x + ", " + y + "]"; }
  static String depth(double value) { return ", \"depth\": " + value; }
  static String fraction(double value) { return ", \"fraction\": " + value; }

  static String after(String json, String key, String pattern) {
    Matcher found = Pattern.compile("\"" + key + "\": *" + pattern).matcher(json);
    return found.find() ? found.group(1) : "";
  }

  static double[] numbers(String json, String key) {
    return Pattern.compile("-?\\d[\\d.eE+-]*").matcher(after(json, key, "([^\"]*)")).results()
        .mapToDouble(number -> Double.parseDouble(number.group())).toArray();
  }

  static Shape[] obstacles(String line) {
    return Arrays.stream(after(line, "obstacles", "(.*)").split("\\{")).skip(1).map(Shape::new).toArray(Shape[]::new);
  }

  public static void main(String[] arguments) {
    new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
      Shape a = new Shape(after(line, "a", "\\{([^}]*)")), b = new Shape(after(line, "b", "\\{([^}]*)"));
      String answer = line.contains("\"to\"") ? castRay(numbers(line, "from"), numbers(line, "to"), b)
          : line.contains("\"ray\"") ? castEndlessRay(numbers(line, "from"), numbers(line, "direction"), b)
          : line.contains("\"move\"") ? moveAndSlide(a, numbers(line, "move"), obstacles(line))
          : line.contains("\"motion\"") ? sweep(a, numbers(line, "translation"), b) : collide(a, b);
      System.out.println("{\"id\": " + after(line, "id", "([^,]*)") + ", " + answer + "}");
    });
  }
}

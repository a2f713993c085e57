// mcs adapter.cs && satscope check -- mono adapter.exe      (or build it with dotnet)
// Call your own code from the five functions below. Return Skip for whatever it does not support, and add
// only the numbers that it gives. For more than pairs, add --ask pairs,rays,sweeps,moves before the --.
using System;
using System.Linq;
using System.Text.RegularExpressions;

static class Adapter {
  // Colliding(yes), and if you have them + Normal(x, y), from A to B, and + Depth(d).
  static string Collide(Shape a, Shape b) {
    // For boxes: if (a.IsBox && b.IsBox) return Colliding(YourTest(a.Min, a.Max, b.Min, b.Max));
    // This sample knows only circles.
    if (a.Type != "circle" || b.Type != "circle") return Skip;
    double dx = b.Center[0] - a.Center[0], dy = b.Center[1] - a.Center[1];
    double apart = Math.Sqrt(dx * dx + dy * dy), depth = a.Radius + b.Radius - apart;
    return Colliding(depth >= 0) + (apart > 0 ? Normal(dx / apart, dy / apart) : Normal(1, 0)) + Depth(depth);
  }

  // Hit(yes), and if you have them + Fraction(0 to 1), + Point(x, y) and + Normal(x, y).
  static string CastRay(double[] from, double[] to, Shape shape) {
    return Skip;  // your ray test
  }

  // The same. The fraction counts lengths of the direction.
  static string CastEndlessRay(double[] from, double[] direction, Shape shape) {
    return Skip;  // your endless ray test
  }

  // Impact(yes, time): whether A, moving by `move`, meets B, and when it first does, from 0 to 1.
  static string Sweep(Shape a, double[] move, Shape b) {
    return Skip;  // your swept test
  }

  // Moved(dx, dy): how far A gets. An obstacle's OneWay is empty, or a direction toward its solid side.
  static string MoveAndSlide(Shape a, double[] move, Shape[] obstacles) {
    return Skip;  // your mover
  }

  // A point is {x, y}. A "polygon" has Vertices (x0, y0, x1, y1, ...), and Min and Max if it is a box along the
  // axes. A "circle" has Center and Radius, a "segment" A and B, and a "capsule" A, B and Radius.
  class Shape {
    readonly string json;
    public Shape(string json) { this.json = json; }
    public string Type => After(json, "type", "\"(\\w+)");
    public bool IsBox => Min.Length > 0;
    public double[] Vertices => Numbers(json, "vertices");
    public double[] Min => Numbers(json, "min");
    public double[] Max => Numbers(json, "max");
    public double[] Center => Numbers(json, "center");
    public double[] A => Numbers(json, "a");
    public double[] B => Numbers(json, "b");
    public double Radius => Numbers(json, "radius")[0];
    public double[] OneWay => Numbers(json, "one_way");
  }

  const string Skip = "\"skip\": true";
  static string Colliding(bool yes) => "\"colliding\": " + (yes ? "true" : "false");
  static string Hit(bool yes) => "\"hit\": " + (yes ? "true" : "false");
  static string Impact(bool yes, double time) => "\"toi\": " + (yes ? $"{time:R}" : "null");
  static string Moved(double x, double y) => $"\"moved\": [{x:R}, {y:R}]";
  static string Normal(double x, double y) => $", \"normal\": [{x:R}, {y:R}]";
  static string Point(double x, double y) => $", \"point\": [{x:R}, {y:R}]";
  static string Depth(double value) => $", \"depth\": {value:R}";
  static string Fraction(double value) => $", \"fraction\": {value:R}";

  static string After(string json, string key, string pattern) => Regex.Match(json, $"\"{key}\": *{pattern}").Groups[1].Value;
  static double[] Numbers(string json, string key) =>
      Regex.Matches(After(json, key, "([^\"]*)"), @"-?\d[\d.eE+-]*").Cast<Match>().Select(m => double.Parse(m.Value)).ToArray();
  static Shape[] Obstacles(string line) =>
      After(line, "obstacles", "(.*)").Split('{').Skip(1).Select(json => new Shape(json)).ToArray();

  static void Main() {
    System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
    for (string line; (line = Console.ReadLine()) != null;) {
      Shape a = new Shape(After(line, "a", "\\{([^}]*)")), b = new Shape(After(line, "b", "\\{([^}]*)"));
      string answer = line.Contains("\"to\"") ? CastRay(Numbers(line, "from"), Numbers(line, "to"), b)
          : line.Contains("\"ray\"") ? CastEndlessRay(Numbers(line, "from"), Numbers(line, "direction"), b)
          : line.Contains("\"move\"") ? MoveAndSlide(a, Numbers(line, "move"), Obstacles(line))
          : line.Contains("\"motion\"") ? Sweep(a, Numbers(line, "translation"), b) : Collide(a, b);
      Console.WriteLine("{\"id\": " + After(line, "id", "([^,]*)") + ", " + answer + "}");
    }
  }
}

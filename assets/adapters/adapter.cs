// mcs adapter.cs && satscope check -- mono adapter.exe      (or build it with dotnet)
using System;
using System.Linq;
using System.Text.RegularExpressions;

static class Adapter {
  // Call your own test here. Return null for shapes that it does not support. This sample knows only circles.
  // "polygon": x0 y0 x1 y1 ...   "circle": x y radius   "segment": ax ay bx by   "capsule": the same, radius
  static string Collide(string typeA, double[] a, string typeB, double[] b) {
    if (typeA != "circle" || typeB != "circle") return null;
    double dx = b[0] - a[0], dy = b[1] - a[1], apart = Math.Sqrt(dx * dx + dy * dy), depth = a[2] + b[2] - apart;
    return depth < 0 ? Miss : apart > 0 ? Hit(dx / apart, dy / apart, depth) : Hit(1, 0, depth);
  }

  const string Miss = "\"colliding\": false";
  static string Hit(double x, double y, double depth) =>  // the normal is from A to B
      $"\"colliding\": true, \"normal\": [{x:R}, {y:R}], \"depth\": {depth:R}";

  static void Main() {
    System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
    for (string line; (line = Console.ReadLine()) != null;) {
      string[] part = Regex.Split(line, "\"type\": *\"(\\w+)\"");  // id, type, numbers, type, numbers
      var n = part.Select(p => Regex.Matches(p, @"-?\d[\d.eE+-]*").Cast<Match>().Select(m => double.Parse(m.Value)).ToArray()).ToArray();
      Console.WriteLine("{\"id\": " + n[0][0] + ", " + (Collide(part[1], n[2], part[3], n[4]) ?? "\"skip\": true") + "}");
    }
  }
}

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text;

static class AntgolfMain {
  static Queue<string> tokens;

  static object Take(Type type) {
    string token = tokens.Dequeue(), rest = token.Substring(1);
    if (token == "[") {
      Type inner = type.IsArray ? type.GetElementType() : type.GetGenericArguments()[0];
      var items = (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(inner));
      while (tokens.Peek() != "]") items.Add(Take(inner));
      tokens.Dequeue();
      return type.IsArray ? new ArrayList(items).ToArray(inner) : (object)items;
    }
    if (token[0] == 's') {
      var bytes = Enumerable.Range(0, rest.Length / 2).Select(at => Convert.ToByte(rest.Substring(2 * at, 2), 16));
      rest = Encoding.UTF8.GetString(bytes.ToArray());
    }
    if (type == typeof(char[])) return rest.ToCharArray();
    if (type == typeof(BigInteger)) return BigInteger.Parse(rest);
    return Convert.ChangeType(rest, type, CultureInfo.InvariantCulture);
  }

  static string Show(object value, int most) {
    if (value == null) return " z";
    if (value is bool truth) return truth ? " b1" : " b0";
    if (value is double real) return " d" + real.ToString("G17");
    if (value is float single) return " f" + single.ToString("G9");
    if (value is Array grid && grid.Rank == 2)
      return Show(Enumerable.Range(0, grid.GetLength(0)).Select(row => Enumerable.Range(0, grid.GetLength(1)).Select(at => grid.GetValue(row, at))), most);
    if (value is IEnumerable items && !(value is string))
      return " [" + string.Concat(items.Cast<object>().Take(most).Select(item => Show(item, most))) + " ]";
    if (value.GetType().Name.Contains("Tuple")) return Show(value.GetType().GetFields().Select(item => item.GetValue(value)), most);
    return " s" + BitConverter.ToString(Encoding.UTF8.GetBytes(value.ToString())).Replace("-", "");
  }

  static object Invoke(MethodInfo method, object on, List<object> all) {
    object[] arguments = method.GetParameters()
      .Select(it => tokens.Count == 0 && it.IsOptional ? it.DefaultValue : Take(it.ParameterType)).ToArray();
    all.AddRange(arguments);
    return method.Invoke(on, arguments);
  }

  static int Call(string line) {
    tokens = new Queue<string>(line.Split(' ').Where(token => !"()".Contains(token)));
    int most = int.Parse(tokens.Dequeue());
    var all = new List<object>();
    Type entry = Type.GetType("AntgolfEntry");
    var name = (string)entry.GetField("antgolfMethod").GetValue(null);
    try {
      object result = Activator.CreateInstance(entry);
      if (name == "") {
        result = entry.GetField("antgolf").GetValue(result);
        do result = Invoke(result.GetType().GetMethod("Invoke"), result, all);
        while (tokens.Count > 0);
      } else {
        var any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
        result = Invoke(entry.GetMethod(name, any), result, all);
      }
      Console.WriteLine("\u001e\u001ez" + Show(result, most) + "\u001e\u001e" + Show(all, most));
      return 0;
    } catch (Exception thrown) {
      Console.Error.WriteLine(thrown.GetBaseException());
      return 1;
    }
  }

  static int Main() {
    if (Environment.GetEnvironmentVariable("ANTGOLF_SESSION") == null) return Call(Console.ReadLine());
    for (string line; (line = Console.ReadLine()) != null;) {
      string end = "\u001e\u001f" + Call(line);
      Console.WriteLine(end);
      Console.Error.WriteLine(end);
    }
    return 0;
  }
}

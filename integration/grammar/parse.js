// Usage: node parse.js PLSQL|TSQL FILE...  Prints one line for each syntax error.
const { antlr4tsSQL, SQLDialect } = require("antlr4ts-sql");
const fs = require("fs");

const [dialect, ...files] = process.argv.slice(2);
const grammar = new antlr4tsSQL(SQLDialect[dialect]);
for (const file of files) {
  const listeners = [{
    syntaxError: (_recognizer, _symbol, line, column, message) => console.log(`${file}:${line}:${column}: ${message.slice(0, 200)}`),
  }];
  // The T-SQL grammar lacks a sequence's next value, ALTER VIEW, and the rights UPDATE and DELETE.
  // The PL/SQL grammar lacks VALIDATE_CONVERSION, which is written like CAST, but for its format.
  const script = fs.readFileSync(file, "utf8").replaceAll("NEXT VALUE FOR ", "").replace(/^GRANT (UPDATE|DELETE) /gm, "GRANT INSERT ")
    .replace(/^ALTER VIEW /gm, "CREATE VIEW ")
    .replace(/VALIDATE_CONVERSION(\(.*? AS \w+)(, '[^']*')?\)/g, "CAST$1)");
  grammar.getParseTree(grammar.getParser(grammar.getTokens(script, listeners), listeners));
}

import { buildSchema, getIntrospectionQuery, graphql, parse, print, printSchema } from "graphql";

const schema = buildSchema(`
  enum Role { ADMIN GUEST }
  interface Named { name: String! }
  """A person."""
  type User implements Named { id: ID!, name: String!, role: Role, friends(first: Int = 2): [User!]! }
  type Query { user(id: ID!): User, broken: Int }
`);
const user = (id) => ({ id, name: `user ${id}`, role: id % 2 ? "ADMIN" : "GUEST", friends: async ({ first }) => [id + 1, id + 2].slice(0, first).map(user) });
const rootValue = { user: ({ id }) => user(Number(id)), broken: () => Promise.reject(new Error("no luck")) };
const query = "query Q($id: ID!) { broken user(id: $id) { ...N friends { role friends(first: 1) { id @skip(if: false) } } } } fragment N on Named { name }";
for (const source of [query, "{ user { nmae } }", "{ user(id: 1) {"]) {
  console.log(JSON.stringify(await graphql({ schema, source, rootValue, variableValues: { id: 1 } })));
}
console.log(print(parse(query)), printSchema(schema));
console.log(JSON.stringify(await graphql({ schema, source: getIntrospectionQuery() })).length);

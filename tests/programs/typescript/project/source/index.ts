export * from "./parts/total";

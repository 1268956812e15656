import { Options } from "./source/types";
import { Model, Unused } from "@/model";
import { Child } from "./source/child.js";
import { total, Shape } from "./source";
import { unseen } from "./source/dynamic.cjs";
import assigned = require("./source/assigned");
import settings from "settings";

const options: Options & Shape & Unused = settings;
console.log(options, total, unseen, assigned(), new Child() instanceof Model, new Child());

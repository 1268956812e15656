import { Model } from "@/model.js";

export class Child extends Model {
  value = 1;
  absent?: number;
}

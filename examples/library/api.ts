// A library that prices orders. `aotc build --lib api.ts` exports these functions.

type u32 = number;

export type Shipping = "standard" | "express";

export interface Line {
  name: string;
  unitCents: u32;
  quantity: u32;
}

export interface Quote {
  number: u32;
  totalCents: u32;
  summary: string;
}

const COUPONS = new Map([["WELCOME", 10]]);
let quotes = 0;

export function greet(name: string): string {
  return `Hello, ${name}!`;
}

export function percentOff(cents: number, percent: number): number {
  return Math.round((cents * (100 - percent)) / 100);
}

export function quote(lines: Line[], shipping: Shipping, coupon?: string): Quote {
  const goods = lines.reduce((sum, line) => sum + line.unitCents * line.quantity, 0);
  const totalCents = percentOff(goods, COUPONS.get(coupon ?? "") ?? 0) + (shipping === "express" ? 1200 : 400);
  const summary = lines.map((line) => `${line.quantity} × ${line.name}`).join(", ");
  return { number: ++quotes, totalCents, summary };
}

/** Adler-32. */
export function checksum(bytes: Uint8Array): u32 {
  let low = 1;
  let high = 0;
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

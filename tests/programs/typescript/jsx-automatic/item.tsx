export const Item = <T,>({ label }: { label: T }) => <li key={label}>{label}</li>;

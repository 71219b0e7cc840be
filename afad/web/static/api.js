// Calls to the server. A token comes after the # of the address, which no server or log sees.

function token() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    sessionStorage.token = given;
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.token;
}

export async function request(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  if (token()) headers.Authorization = `Bearer ${token()}`;
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) })
    .catch(() => {
      throw new Error("The server does not answer. Is afad serve still running?");
    });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  const { status } = response;
  throw Object.assign(new Error(refusal.detail ?? `The server answered ${status}.`), { status });
}

export const call = async (...parts) => (await request(...parts)).json();

export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob]));
  });
}

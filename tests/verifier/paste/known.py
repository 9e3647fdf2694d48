"""A made-up Stake dice bet. Its commitments are computed here, apart from the code under test."""

import hashlib

S = "795b929e9a9a80fdea7b5bf55eb561a4216363698b529b4a97b750923ceb3ffd"
C = hashlib.sha256(S.encode()).hexdigest()
C_OF_BYTES = hashlib.sha256(bytes.fromhex(S)).hexdigest()
OTHER = hashlib.sha256(b"another").hexdigest()
CLIENT, ROLL = "781f9c58d6", "68.70"
FOUR = {"server_seed": S, "commitment": C, "client_seed": CLIENT, "nonce": "44"}
DIALOG = f"Server Seed (Hashed)\n{C}\nServer Seed\n{S}\nClient Seed\n{CLIENT}\nNonce\n44"
LINES = f"Server Seed (Hashed): {C}\nServer Seed: {S}\nClient Seed: {CLIENT}\nNonce: 44"

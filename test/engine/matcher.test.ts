import './matcher-contract.ts'

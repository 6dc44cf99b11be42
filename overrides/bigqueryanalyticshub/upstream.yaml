resources:
  DataExchange:
    faulty_imports: ['{{data_exchange_id}}']
